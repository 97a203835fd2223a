// Lays out the brief that the address names. Python computes its results and words its sentences.
(async () => {
  const { element, unpack, marks, marksKey, key, bar, score, dotMap } = glance;
  const [LARGEST, SECOND_LANGUAGES, WIDELY_LEARNT, MOST_HOMES] = [6, 2, 0.1, 8];
  const root = document.getElementById("brief");
  const [chooser, menu, button, status, sheet] = [".le-choose", "select", "button", "[role=status]", ".le-sheet"].map(
    (selector) => root.querySelector(selector),
  );
  const { start, kinds, technologies, tests, notes, places, languages, counts, land } = await unpack(root.dataset.briefs);
  const kindNames = kinds.map(([name]) => name);
  const indexOf = new Map(languages.code.map((code, at) => [code, at]));
  const hasProfiles = document.querySelector("nav a[href$='language.html']"); // a report is one page
  let shown, namesakes;

  const number = (count) => count.toLocaleString("en", { maximumSignificantDigits: 2 });
  const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * Math.min(share, 1))}%`);
  const heading = (text, ariaLevel = 3) => element("p", { className: ariaLevel > 2 ? "le-heading" : "le-name", role: "heading", ariaLevel }, text);
  const small = (...text) => element("p", { className: "le-small" }, ...text);
  const sample = (className) => element("i", { className });
  const marksOf = (code) => languages.marks[indexOf.get(code)];

  // A name needs the place in its brackets only beside a namesake.
  const fullName = (code) => languages.name[indexOf.get(code)];
  const shortName = (code) => fullName(code).replace(/ \(.*\)$/, "");
  const nameOf = (code) => (namesakes[shortName(code)]?.length > 1 ? fullName(code) : shortName(code));
  const linked = (code) => (hasProfiles ? element("a", { href: `language.html#${code}` }, nameOf(code)) : nameOf(code));

  function table(className, headings, rows) {
    const line = (cells) => element("tr", {}, ...cells);
    const head = line(headings.map((content) => element("th", { scope: "col" }, content)));
    const body = element("tbody", {});
    for (const [name, ...cells] of rows) {
      body.append(line([element("th", { scope: "row" }, name), ...cells.map((cell) => element("td", {}, cell))]));
    }
    return element("table", { className }, element("thead", {}, head), body);
  }

  const kindHeadings = () => element("span", { className: "le-marks le-upright" },
    ...kindNames.map((name) => element("span", {}, name.replace(/^(Language|Speech) (.)/, (_, __, letter) => letter.toUpperCase()), " ")));

  function rowsOf(place) {
    const countries = new Set(place.countries);
    return [...counts.code.keys()].filter((at) => countries.has(counts.country[at]));
  }

  // A place's languages, by their number of first-language speakers.
  function spokenIn(place) {
    const totals = new Map();
    for (const at of rowsOf(place)) {
      const code = counts.code[at];
      const total = totals.get(code) ?? totals.set(code, { code, first: 0, all: 0, yours: "", guessed: true }).get(code);
      total.first += counts.first_language[at];
      total.all += counts.speakers[at];
      total.guessed &&= ["stand-in", "order of magnitude"].includes(counts.source[at]) && counts.first_source[at] === "rule";
      if (`${counts.source[at]} ${counts.first_source[at]}`.match(/(^| )(?<!to )your /)) total.yours = "*";
    }
    return [...totals.values()].sort((a, b) => b.first - a.first || b.all - a.all);
  }

  function reachPanel(place) {
    const rows = place.reach.map(([own, read, most, label, atMost], at) => [
      element("span", { title: kinds[at][1] }, kindNames[at]),
      bar([["le-own", 0, own], ["le-standard", own, read], ["le-second", read, most]]),
      element("b", {}, label),
      atMost,
    ]);
    const drawn = element("span", { className: "le-unseen" }, "As a bar");
    return element("div", {}, heading("Who has it in their own language"),
      table("le-reach", ["Share of people", drawn, "Have\u00a0it", "At\u00a0most"], rows),
      key([[sample("le-own"), "First language"], [sample("le-standard"), "The standard that they read"],
        [sample("le-second"), "The most that a second language could add"]]));
  }

  function mapPanel(place, spoken, people) {
    const bands = [["le-own", "7 to 10 kinds", 7], ["le-short", "1 to 6", 1], ["le-none", "None found", 0]];
    const points = spoken.map(({ code, first }) => {
      const at = indexOf.get(code);
      const found = marksOf(code).replace(/n/gi, "").length;
      return {
        x: languages.x[at],
        y: languages.y[at],
        name: nameOf(code),
        radius: (spoken.length > 1000 ? 0.8 : 1.8) + 13 * Math.sqrt(first / people),
        className: bands.find(([, , least]) => found >= least)[0],
        home: languages.home[at].split(" "),
      };
    }).filter(({ x }) => x !== null);
    // A world language's dot may be far away, so the view follows the languages of one country, or else of a few.
    const local = points.filter(({ home }) => home.length <= MOST_HOMES && home.some((code) => place.codes.includes(code)));
    const ofOne = local.filter(({ home }) => home.length === 1);
    const description = `The languages of ${place.name} as dots on a map, sized by speakers and coloured by kinds of support.`;
    return element("div", {}, heading("Where the languages are"),
      dotMap(land ?? languages, points, ofOne.length ? ofOne : local, description),
      key(bands.map(([className, text]) => [sample(className), text])),
      small("Each language is one dot, in its homeland. Grey ones are not spoken here."));
  }

  function largestPanel(place, spoken, people) {
    const learnt = spoken.slice(LARGEST).filter(({ first, all }) => all - first >= WIDELY_LEARNT * people);
    const chosen = [...spoken.slice(0, LARGEST), ...learnt.sort((a, b) => b.all - a.all).slice(0, SECOND_LANGUAGES)];
    const rows = chosen.map(({ code, first, all, yours }) => [
      linked(code), percent(first / people) + yours, percent(all / people) + yours, marks(marksOf(code), kindNames),
      ...languages.scores.map((column) => score(column[indexOf.get(code)])),
    ]);
    const named = tests.flatMap(([name, test], at) => [element("b", {}, `${name}: `), `${test}. It covers ${place.tested[at]} of people. `]);
    return [heading("What the main languages have, and how good it is"),
      table("le-largest", ["Language", "First language", "Spoken by", kindHeadings(), ...tests.map(([name]) => name)], rows),
      marksKey(),
      place.split && element("p", {}, place.split),
      small("A full bar is the goal, a well-served language’s score, and the line shows the doubt. Orange falls short by more than tests differ. ",
        "† Another test or a stronger model shows it well served."),
      small(...named)];
  }

  function advice([work, code, reason, sure, next]) {
    if (!work) return ["We found no sizeable language here that needs work on it."];
    const then = next.map(([other, its]) => `${nameOf(other)} (${its})`).join(" and ");
    return [element("b", {}, `${work} `, linked(code)), ` ${reason} `, element("em", {}, sure), then && ` Next: ${then}.`];
  }

  function stepsPanel(place) {
    const entries = place.steps.map((step, at) =>
      element("div", {}, element("dt", {}, technologies[at]), element("dd", {}, ...advice(step))));
    return [heading("What to look at first"), element("dl", { className: "le-steps" }, ...entries)];
  }

  function download(place) {
    const cell = (value) => typeof value === "number" ? value
      : `"${value.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
    const rows = rowsOf(place).sort((a, b) => counts.first_language[b] - counts.first_language[a]).map((at) => [
      fullName(counts.code[at]),
      ...Object.values(counts).map((column) => column[at]),
      ...[...marksOf(counts.code[at]).toLowerCase()].map((letter) => (letter === "y" ? "yes" : "no")),
    ]);
    const lines = [["language", ...Object.keys(counts), ...kindNames], ...rows].map((row) => `${row.map(cell)}\n`);
    return URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  }

  // A fold's contents are made when it first opens, since the world has 7,000 rows.
  function fold(name, label, contents) {
    const made = element("details", {}, element("summary", {}, label));
    made.dataset.name = name;
    made.fill = () => made.children.length === 1 && made.append(...contents());
    made.addEventListener("toggle", made.fill);
    return made;
  }

  function folds(code, place, spoken) {
    const link = element("a", { href: "#", download: `languages-${code}.csv` }, "Download the table");
    link.addEventListener("click", () => (link.href = download(place)));
    const rows = () => spoken.map(({ code, first, yours, guessed }) =>
      [linked(code), number(first) + (guessed ? "?" : "") + yours, marks(marksOf(code), kindNames)]);
    return [
      fold("languages", `All languages here (${spoken.length.toLocaleString("en")})`, () => [
        small(`The marks stand for: ${kindNames.join(", ").toLowerCase()}. A ? is a guess.`),
        element("div", { className: "le-columns" }, table("le-all", ["Language", "First language of", kindHeadings()], rows()))]),
      fold("kinds", "What the ten kinds of support mean", () => [table("le-kinds", ["Kind", "Meaning"], kinds)]),
      element("p", { className: "le-small le-download" }, link, " of all languages. It holds more than is shown: exact counts by country, their ",
        "ranges and their sources. Correct it in a spreadsheet, and rerun with ", element("code", {}, "-p speakers FILE -p products FILE"), "."),
    ];
  }

  function show(code) {
    menu.value = code;
    if (code === shown) return;
    const place = places[(shown = code)];
    const spoken = spokenIn(place);
    namesakes = {};
    for (const { code } of spoken) (namesakes[shortName(code)] ??= []).push(code);
    const people = spoken.reduce((sum, { first }) => sum + first, 0);
    sheet.replaceChildren(
      heading(`Language technology in ${place.name}`, 2),
      element("p", { className: "le-lead" }, place.summary),
      element("div", { className: "le-pair" }, reachPanel(place), mapPanel(place, spoken, people)),
      ...largestPanel(place, spoken, people),
      ...stepsPanel(place),
      small(`${place.counts} ${notes}`),
      ...folds(code, place, spoken),
    );
  }

  // The address names the place after its "#". While that names a section, `?place=` does.
  // A link to a section makes a new entry in the history, which keeps the place on show.
  function follow(isNew = false) {
    const address = new URL(location);
    const asked = new URLSearchParams(`label=${address.hash.slice(1)}`).get("label");
    const isSection = !asked || document.getElementById(asked);
    const find = (text) => Object.keys(places).find((code) =>
      [code, places[code].name].some((label) => label.toLowerCase() === text?.toLowerCase()));
    const named = isSection ? undefined : find(asked);
    const code = named ?? (isNew ? shown : find(address.searchParams.get("place"))) ?? start;
    if (!isSection) address.hash = code;
    if (isSection && code !== start) address.searchParams.set("place", code);
    else address.searchParams.delete("place");
    history.replaceState({}, "", address); // only an entry that we haven't seen has no state
    status.className = named || isSection ? "le-unseen" : "";
    status.textContent = `${named || isSection ? "" : `This page has no place “${asked}”. `}Showing ${places[code].name}.`;
    // While the address names a place, the page prints as its brief alone.
    document.documentElement.classList.toggle("le-briefing", !isSection);
    show(code);
    return !isSection;
  }

  // Arrow keys pass over places on the way to a choice, and Back should skip those.
  let [byKeys, passing] = [false, false];
  function choose() {
    history[passing ? "replaceState" : "pushState"](null, "", `#${menu.value}`);
    passing = byKeys;
    follow();
  }

  // The browser can't restore the reader's place, since the brief is drawn after the page loads.
  const folded = () => [...sheet.querySelectorAll("details")];
  function keepPlace() {
    const open = folded().filter((each) => each.open).map((each) => each.dataset.name);
    sessionStorage.setItem(`brief ${location}`, JSON.stringify({ open, top: scrollY }));
  }
  function arrive(isNamed) {
    const returned = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    const kept = returned && JSON.parse(sessionStorage.getItem(`brief ${location}`));
    for (const each of folded().filter(({ dataset }) => kept?.open?.includes(dataset.name))) {
      each.fill();
      each.open = true;
    }
    if (kept) scrollTo({ top: kept.top, behavior: "instant" });
    else (isNamed ? root : document.getElementById(location.hash.slice(1)))?.scrollIntoView({ behavior: "instant" });
  }

  const groups = {};
  for (const [code, { group, name }] of Object.entries(places)) {
    groups[group] ??= menu.appendChild(element("optgroup", { label: group }));
    groups[group].append(new Option(name, code));
  }
  chooser.hidden = false;
  menu.addEventListener("change", choose);
  menu.addEventListener("keydown", (event) => {
    byKeys = event.key !== "Enter";
    passing &&= byKeys;
  });
  for (const name of ["pointerdown", "blur"]) menu.addEventListener(name, () => (byKeys = passing = false));
  button.addEventListener("click", () => {
    document.documentElement.classList.add("le-briefing");
    print();
  });
  addEventListener("afterprint", () => follow());
  addEventListener("pagehide", keepPlace);
  addEventListener("popstate", ({ state }) => {
    passing = false;
    if (follow(!state) && !state) requestAnimationFrame(() => root.scrollIntoView({ behavior: "instant" }));
  });
  arrive(follow());
})();
