// The controls of charts and tables live in the address, so Back, reload and a shared link keep them.
// Moving one makes no entry in the history.

const PAUSE = 400; // milliseconds between writes: Safari allows a hundred in 30 seconds
const isFreshVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
const controls = []; // the one that moved last comes last, here and in the address
let unwritten = false;
let pausing = false;

const holderKey = (holder) => holder.id.replace(/^(chart|table)-/, "");
const section = () => document.getElementById(new URLSearchParams(`id=${location.hash.slice(1)}`).get("id"));

function asked({ key, usual, read }) {
  const text = new URLSearchParams(location.search).get(key);
  return (text === null ? undefined : read(text)) ?? usual;
}

function writeAddress() {
  const address = new URL(location);
  for (const { key, value, usual } of controls) {
    if (unwritten || value === usual) address.searchParams.delete(key);
    if (value !== usual) address.searchParams.set(key, value);
  }
  if (unwritten && section()) address.hash = ""; // the link now leads to the control
  unwritten = false;
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

function writeSoon() {
  if (pausing || !unwritten) return;
  writeAddress();
  pausing = true;
  setTimeout(() => ((pausing = false), writeSoon()), PAUSE);
}

// Returns a control with the `value` that the address gives it. Call its `moved` with each new one.
// `read` turns text into a value, or undefined if none such is offered. `show` moves the control.
function inAddress(holder, name, { usual = "", read = String, show, stepwise }) {
  const control = { key: `${holderKey(holder)}.${name}`, usual, read, show };
  control.value = asked(control);
  control.moved = (value) => {
    if (value === control.value) return;
    control.value = value;
    controls.push(...controls.splice(controls.indexOf(control), 1));
    unwritten = true;
    (stepwise ? writeSoon : writeAddress)();
  };
  controls.unshift(control);
  return control;
}

// The same for a box or menu of our own, with a function that acts on it.
function fieldInAddress(holder, field, apply) {
  const show = (value) => ((field.value = value), apply());
  const read = (text) => (!field.options || [...field.options].some(({ value }) => value === text) ? text : undefined);
  const control = inAddress(holder, field.name, { read, show, stepwise: !field.options });
  Object.assign(field, { value: control.value, autocomplete: "off" });
  field.addEventListener("input", () => (control.moved(field.value), apply()));
}

// A browser that blocks cookies throws at any mention of its storage. Nothing is remembered then.
function storage(kind) {
  try {
    return window[kind] ?? {};
  } catch {
    return {};
  }
}

// Charts and formulas move the text as they are drawn, after the browser has chosen where to scroll.
// This returns a function that scrolls there again, unless the reader has taken over.
function placeKeeper() {
  let isTaken = false;
  for (const kind of ["wheel", "pointerdown", "keydown", "input", "popstate"]) addEventListener(kind, () => (isTaken = true));
  const places = storage("sessionStorage");
  const left = !isFreshVisit && places[location.href];
  addEventListener("pagehide", () => (places[location.href] = scrollY));
  const last = [...new URLSearchParams(location.search).keys()].at(-1);
  const holder = all(".le-chart, [data-menus], .le-lookup").find((each) => last?.startsWith(`${holderKey(each)}.`));
  return () => {
    if (isTaken) return;
    if (left) scrollTo({ top: +left, behavior: "instant" });
    else (location.hash ? section() : holder?.closest("figure, form"))?.scrollIntoView({ behavior: "instant" });
  };
}

for (const kind of ["click", "pointerup", "focusout", "submit", "beforeunload"]) {
  addEventListener(kind, () => unwritten && writeAddress(), { capture: true });
}
addEventListener("popstate", () => {
  unwritten = false;
  for (const control of controls.filter((each) => each.value !== asked(each))) {
    control.value = asked(control);
    control.show(control.value);
  }
});
