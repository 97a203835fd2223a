// What moves on a page: its charts, its tables and its code.

const CHART_STYLE = {
  font: "system-ui, sans-serif",
  background: "white",
  view: { stroke: null },
  axis: { labelFontSize: 12, titleFontSize: 12, titleFontWeight: "normal", gridColor: "#ececec" },
  axisXQuantitative: { labelFlush: 12 }, // a choice can move a tick to the edge, and Vega makes no more room
  legend: { labelFontSize: 12, titleFontSize: 12 },
};
const TAP_RADIUS = 20;

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// The value that a control would give for this text, or undefined if it offers none such.
function offered(bind, text) {
  if (bind.options) return bind.options.find((option) => String(option) === text);
  if (bind.input === "checkbox") return text === "true";
  if (bind.input !== "range") return text;
  if (text.trim() === "" || !(bind.min <= +text && +text <= bind.max)) return undefined;
  return make("input", { type: "range", min: bind.min, max: bind.max, step: bind.step ?? "any", value: +text }).valueAsNumber;
}

// Every mark on show, with its place in the chart.
function marks(node, x = 0, y = 0) {
  if (node.role === "legend" || node.role === "axis") return [];
  if (node.marktype !== "group") return node.items.map((item) => ({ item, x: x + item.x, y: y + item.y }));
  return node.items.flatMap((group) =>
    group.items.flatMap((mark) => marks(mark, x + (group.x ?? 0), y + (group.y ?? 0))));
}

// A finger neither hovers nor aims, so a tap shows the tooltip of the nearest dot. A ring shows that of its dot.
function showTooltip(view, event, hit) {
  const corner = view.container().querySelector(".marks").getBoundingClientRect();
  const [left, top] = view.origin();
  const dots = marks(view.scenegraph().root).filter(({ item }) => item.mark.marktype === "symbol");
  const { x, y } = dots.find(({ item }) => item === hit) ?? {
    x: event.clientX - corner.left - left - view.padding().left,
    y: event.clientY - corner.top - top - view.padding().top,
  };
  const near = dots
    .filter(({ item }) => item.tooltip)
    .map((mark) => ({ ...mark, distance: Math.hypot(mark.x - x, mark.y - y) }))
    .filter((mark) => mark.distance < TAP_RADIUS)
    .sort((a, b) => a.distance - b.distance);
  const item = hit?.tooltip ? hit : near[0]?.item;
  view.tooltip()(null, event, item, item?.tooltip);
}

const closeTooltip = () => document.getElementById("vg-tooltip-element")?.classList.remove("visible");

const isFoundLabel = (item) => item.mark.name?.startsWith("labels_");

// Of found labels that overlap, only the best match's stays. See page/search_box.py.
async function thinLabels(view) {
  const labels = marks((await view.runAsync()).scenegraph().root).map(({ item }) => item)
    .filter(isFoundLabel).sort((a, b) => a.datum.place - b.datum.place);
  const kept = [];
  for (const label of labels) if (!kept.some((other) => other.bounds.intersects(label.bounds))) kept.push(label);
  await view.signal("crowded", labels.filter((label) => !kept.includes(label)).map((label) => label.datum.place)).runAsync();
}

// Gives a chart's parameter `found` the codes of the languages that the text of its box `find` means.
function languageBox(holder, view) {
  const box = holder.querySelector("input[name=find]");
  const status = box.closest(".vega-bindings").appendChild(make("span", { role: "status" }));
  box.addEventListener("focus", index);
  return async () => {
    const text = view.signal("find");
    const { codes, note } = await languagesFor(text.trim(), holder.querySelector("script"));
    if (text !== view.signal("find")) return;
    status.textContent = note;
    await view.signal("found", codes).runAsync();
  };
}

function offerSelection(holder, view) {
  const headings = JSON.parse(holder.dataset.selection);
  const link = make("a", { href: "#", download: `${holderKey(holder)}.selection.csv`, textContent: "Download what is shown" });
  const cell = (value) => typeof value === "number" ? value
    : `"${String(value ?? "").replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
  link.addEventListener("click", () => {
    const bars = marks(view.scenegraph().root).filter(({ item }) => item.mark.marktype === "rect");
    const rows = bars.sort((a, b) => a.y - b.y).map(({ item }) => Object.keys(headings).map((field) => item.datum[field]));
    const lines = [Object.values(headings), ...rows].map((row) => `${row.map(cell)}\n`);
    link.href = URL.createObjectURL(new Blob(["\ufeff", ...new Set(lines)], { type: "text/csv" }));
  });
  holder.closest("figure").querySelector(".le-source").after(" ", link, " ·");
}

async function draw(holder) {
  const spec = JSON.parse(holder.querySelector("script").textContent);
  const params = spec.params ?? [];
  const has = (name) => params.some((param) => param.name === name);
  const bound = params.filter((param) => param.bind?.input && !param.select).map((param) => {
    const { name, bind } = param;
    const control = inAddress(holder, name, {
      usual: param.value,
      read: (text) => offered(bind, text),
      show: (value) => (holder.view ? holder.view.signal(name, value).runAsync() : holder.addEventListener("le-drawn", () => control.show(value))),
      stepwise: !bind.options && bind.input !== "checkbox",
    });
    param.value = control.value;
    bind.autocomplete = "off"; // or Back would restore the control, and not the chart
    return [name, control];
  });
  const { view } = await vegaEmbed(holder.appendChild(make("div")), spec, {
    actions: false,
    config: CHART_STYLE,
    renderer: spec.usermeta?.embedOptions?.renderer ?? "svg",
  });
  const findLanguages = has("found") && languageBox(holder, view);
  const settle = async (name) => {
    if (findLanguages && name === "find") await findLanguages();
    if (has("crowded")) await thinLabels(view);
  };
  for (const [name, control] of bound) {
    view.addSignalListener(name, (_, value) => (control.moved(value), setTimeout(settle, 0, name)));
  }
  await settle("find");
  view.addEventListener("click", (event, hit) => showTooltip(view, event, hit));
  view.addEventListener("mousemove", (event, hit) => {
    if (hit && !hit.tooltip && (hit.mark.marktype === "symbol" || isFoundLabel(hit))) showTooltip(view, event, hit);
  });
  if (holder.dataset.selection) offerSelection(holder, view);
  // Vega measures its container as the window resizes, which is before the theme has settled.
  const container = view.container();
  const follow = () => view.width(container.clientWidth).runAsync().then(() => settle());
  let width = container.clientWidth;
  new ResizeObserver(() => {
    if (spec.width === "container" && container.clientWidth && container.clientWidth !== width) follow();
    width = container.clientWidth;
  }).observe(container);
  view.description(holder.dataset.alt);
  holder.view = view;
  holder.classList.add("le-drawn");
  holder.dispatchEvent(new Event("le-drawn", { bubbles: true }));
}

function addFilters(holder) {
  const rows = all("tbody tr", holder);
  const headings = all("th", holder).map((cell) => cell.textContent);
  const search = make("input", { type: "search", name: "Search" });
  const menus = JSON.parse(holder.dataset.menus).map((name) => {
    const menu = make("select", { name });
    menu.of = (row) => row.cells[headings.indexOf(name)].textContent;
    menu.append(new Option("all", ""), ...[...new Set(rows.map(menu.of))].map((value) => new Option(value)));
    return menu;
  });
  const count = make("span", { role: "status" });
  const form = make("div", { className: "le-filters" });
  const codeColumn = headings.findIndex((heading) => heading.toLowerCase() === "code");
  const holdsLanguages = /^[a-z]{3}$/.test(rows[0]?.cells[codeColumn]?.textContent ?? "");
  const apply = async () => {
    const typed = search.value.trim();
    const { codes = [], note = "" } = holdsLanguages && typed ? await languagesFor(typed, holder) : {};
    if (typed !== search.value.trim()) return;
    const [words, found] = [typed.toLowerCase().split(/\s+/), new Set(codes)];
    for (const row of rows) {
      const text = row.textContent.toLowerCase();
      const matches = words.every((word) => text.includes(word)) || found.has(row.cells[codeColumn]?.textContent);
      row.hidden = !matches || menus.some((menu) => menu.value && menu.value !== menu.of(row));
    }
    count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows${note && `. ${note}`}`;
  };
  if (holdsLanguages) search.addEventListener("focus", index);
  for (const field of [search, ...menus]) {
    fieldInAddress(holder, field, apply);
    form.appendChild(make("label", { textContent: field.name })).append(field);
  }
  form.append(count);
  holder.before(form);
  apply();
}

function addCodeSwitch() {
  const settings = storage("localStorage");
  const box = make("input", { type: "checkbox", checked: settings["le-hide-code"] === "true", autocomplete: "off" });
  const apply = () => document.body.classList.toggle("le-no-code", box.checked);
  box.addEventListener("change", () => {
    settings["le-hide-code"] = box.checked;
    apply();
  });
  const label = make("label", { className: "le-code-switch" });
  label.append(box, " Hide all code");
  document.querySelector(".bd-article h1").after(label);
  apply();
}

async function start() {
  if (document.querySelector(".cell_input")) addCodeSwitch();
  all(".le-scroll[data-menus]").forEach(addFilters);
  for (const entry of all(".citation")) entry.role = "listitem"; // Sphinx gives a role that lists may no longer hold
  all(".le-lookup").forEach(addLookUp);
  if (document.querySelector("nav a[href='language.html']")) all("#search-results").forEach(leadFromSearch);
  addEventListener("scroll", closeTooltip, { capture: true, passive: true });
  addEventListener("keydown", ({ key }) => key === "Escape" && closeTooltip());
  for (const table of all(".bd-article table.table, .bd-article table.dataframe")) {
    const frame = make("div", { className: "le-table" });
    table.replaceWith(frame);
    frame.appendChild(make("div", { className: "le-scroll", tabIndex: 0 })).append(table);
  }
  const cue = new ResizeObserver((entries) => entries.forEach(({ target }) =>
    target.parentNode.classList.toggle("le-more", target.scrollWidth > target.clientWidth + 2)));
  all(".le-scroll").forEach((holder) => cue.observe(holder));
  for (const picture of all(".le-figure picture")) {
    const link = make("a", { href: picture.querySelector("img").src, title: "Open the figure at full size" });
    picture.replaceWith(link);
    link.append(picture);
  }
  for (const link of all(".bd-sidebar-primary a, .bd-sidebar-secondary a")) {
    link.addEventListener("click", () => {
      all("input.sidebar-toggle").forEach((toggle) => (toggle.checked = false));
      link.closest("dialog")?.close();
    });
  }
  const keepPlace = placeKeeper();
  // One at a time, so that the first chart answers while the others are still being drawn.
  for (const holder of all(".le-chart")) {
    await draw(holder);
    keepPlace();
    await new Promise((resume) => setTimeout(resume));
  }
  writeAddress(); // without the values that no control offers
  if (document.readyState !== "complete") await new Promise((resume) => addEventListener("load", resume));
  await window.MathJax?.startup?.promise;
  keepPlace();
  document.body.classList.add("le-settled");
}

// This script is deferred, so the page is there. DOMContentLoaded would also wait for MathJax.
start();
