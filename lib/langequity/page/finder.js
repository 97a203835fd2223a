// The search over all languages. The library words every line, so this only finds and shows.
(async () => {
  const FIRST_MATCHES = 8;
  const root = document.getElementById("finder");
  const [input, status, matches, profile] = ["input", ".le-found", ".le-matches", ".le-profile"].map(
    (selector) => root.querySelector(selector),
  );
  const { element, unpack } = glance;
  const index = await unpack(root.dataset.index);
  const resolver = languageResolver(index.resolver);
  const { search, individual, nameOf, otherName, standIn } = resolver;
  let chosen; // the code on show
  let before; // the address that the reader's typing has replaced, until they choose
  let chosenBy = ""; // the typing that made this entry of the history

  function show(code) {
    chosen = code && individual(code);
    for (const button of matches.querySelectorAll("[value]")) button.ariaPressed = button.value === chosen;
    profile.hidden = !chosen;
    if (chosen) drawProfile(profile, chosen, index.profiles);
  }

  // A language is "#wol". When the "#" leads to a section, or the text in the box names no one
  // language, the address holds it as "?language=".
  function address(section = "") {
    const made = new URL(location);
    made.hash = section || chosen || "";
    if (chosen && !section) made.searchParams.delete("language");
    else made.searchParams.set("language", chosen ?? input.value.trim());
    return made;
  }

  // Typing only replaces the address. A choice puts back what it replaced, and follows it.
  function record(isChoice) {
    const wanted = address();
    if (!chosenBy) before ??= location.href;
    const isNew = isChoice && before && before !== wanted.href;
    if (isNew) history.replaceState({}, "", before);
    history[isNew ? "pushState" : "replaceState"]({}, "", wanted);
    if (isChoice) before = undefined;
    if (isNew) chosenBy = input.value;
  }

  function announce(text, code) {
    status.textContent = [`Showing ${nameOf(chosen)}.`, otherName(text, code), standIn(code)].join(" ").trim();
  }

  function choose(code) {
    const text = input.value.trim();
    const meant = search(text).code;
    show(code);
    announce(text, individual(meant) === code ? meant : code);
    record(true);
    chosenBy = "";
  }

  function list(codes, most) {
    matches.replaceChildren(...codes.slice(0, most).map((code) => element("button",
      { value: code, ariaPressed: code === chosen, onclick: () => choose(code) }, `${nameOf(code)} [${code}]`)));
    const showAll = () => (list(codes, Infinity), matches.children[most].focus());
    if (codes.length > most) matches.append(element("button", { onclick: showAll }, `Show all ${codes.length.toLocaleString("en")}`));
  }

  function find(text) {
    const { code, codes, problem } = search(text);
    show(code);
    list(codes, FIRST_MATCHES);
    if (!text) status.textContent = `Search ${index.profiles.codes.length.toLocaleString("en")} languages, living or not.`;
    else if (!code) status.textContent = `${problem} ${codes.length ? "Did you mean:" : "Try another spelling, or a code."}`;
    else announce(text, code);
    return codes;
  }

  // "Hausa" is a choice. "Sam" is a language too, but more likely the start of a larger one's name.
  function typed({ inputType = "" }) {
    if (!input.value.startsWith(chosenBy)) chosenBy = "";
    const codes = find(input.value.trim());
    const isLikeliest = chosen && codes.every((code) => resolver.speakersOf(code) <= resolver.speakersOf(chosen));
    record(isLikeliest && !inputType.startsWith("delete"));
  }

  function followAddress(isNewEntry) {
    const fragment = new URLSearchParams(`label=${location.hash.slice(1)}`).get("label").trim();
    const section = document.getElementById(fragment) ? fragment : "";
    const [label, query] = [section ? "" : fragment, new URLSearchParams(location.search)];
    const kept = query.get("language");
    [before, chosenBy] = [undefined, ""];
    if (section && isNewEntry && !input.disabled) {
      const isUsual = chosen === individual(search(input.defaultValue).code) && kept === null;
      return history.replaceState({}, "", isUsual ? location : address(section));
    }
    // A link may give the name that led to it: "?language=Cantonese#yue".
    const isAlias = kept && individual(search(kept).code) === label;
    const text = isAlias ? kept : label || (kept ?? input.defaultValue);
    find(text);
    input.value = chosen ? nameOf(chosen) : text;
    if (chosen) matches.replaceChildren();
    history.replaceState({}, "", label && chosen ? address() : location);
    const leadsHere = label || (!section && [...query.keys()].at(-1) === "language");
    if (isNewEntry && leadsHere) root.scrollIntoView({ behavior: "instant" });
  }

  input.addEventListener("input", typed);
  input.addEventListener("keydown", ({ key }) => key === "Enter" && matches.firstChild?.click());
  input.addEventListener("blur", ({ relatedTarget }) => {
    if (matches.contains(relatedTarget)) return;
    if (chosen && before) record(true);
    chosenBy = "";
  });
  // Safari gives a button no focus, so the box would seem to have been left.
  matches.addEventListener("mousedown", (event) => event.target.matches("button") && event.preventDefault());
  // Each entry that has been seen has a state, so one without comes from a link and not from Back.
  window.addEventListener("popstate", ({ state }) => followAddress(!state));
  followAddress(performance.getEntriesByType("navigation")[0]?.type === "navigate");
  input.disabled = false;
})();
