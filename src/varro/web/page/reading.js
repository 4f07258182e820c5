// One text with its layers on the left, and the analyses of it on the right.

import { availableFiles, get, getOnce } from "./api.js";
import { Corrections } from "./corrections.js";
import { button, fill, h } from "./dom.js";
import { jobs, same } from "./jobs.js";
import { panel, tabs } from "./panel.js";
import { advance, here, link, mark, narrow, showAgain } from "./place.js";
import { showResult } from "./result.js";
import { chooseRows, settingsMenu } from "./settings.js";
import { goToPlace, openText } from "./text-side.js";

const ANALYSES = ["analyse", "attribute", "verify", "hands", "surprise", "echoes", "scan", "rhythm", "tag", "features", "explain", "read"];
const PANES = { text: "Text", both: "Both", analysis: "Analysis" };

export async function read(root, place, signal) {
  const id = place.text, [forms, available, authors] = await Promise.all([getOnce("forms"), availableFiles(), getOnce("authors")]);
  // A text may have been removed since a result was made, and another may have taken its name.
  const held = available.everyText.find((text) => text.id === id), named = jobs.find((job) => job.id === place.job);
  const isCurrent = (job) => held && job.started > (held.added ?? 0);
  if (named?.state === "done" && !isCurrent(named)) {
    const result = h("div.result");
    fill(root, h("div.sheet", {}, h("p.hint", {}, "The text of this result has been removed."), result));
    return showResult(result, named, { signal });
  }
  const [settings, rulings] = await Promise.all([get("settings", { text: id }), get("corrections", { text: id })]);
  if (signal.aborted) return;
  if (named) mark({ command: named.command });

  const corrections = new Corrections(id, rulings), panes = paneSwitch(root, place.panes ?? (named && narrow.matches && "analysis"));
  const heading = h("div.heading", {}, h("h1", {}, held.title), h("p.hint", {}, "\xa0"));
  const textSide = h("section.text-side", { "aria-label": "The text" });
  const input = h("input", { value: place.passage, placeholder: "all, or 2.567-588", size: 14, onchange: usePassage });
  let passage = place.passage, opening, leaving = new AbortController(), current;

  // Only the text is set anew, so that the click that leaves the field still finds its button.
  async function usePassage() {
    if (input.value.trim() === (passage ?? "")) return;
    passage = input.value.trim() || null;
    advance({ passage, job: null, top: null, line: null });
    if (!current) return showAgain();
    open();
    current.changed();
    current.showAgain();
  }

  function open() {
    leaving.abort();
    const clearPassage = () => ((input.value = ""), usePassage());
    const given = { id, passage, collection: held.collection, corrections, available, authors, reveal: panes.reveal, clearPassage };
    opening = openText(textSide, { ...given, signal: AbortSignal.any([signal, (leaving = new AbortController()).signal]) });
    opening.then((opened) => {
      if (!opened) return;
      const { name, author, headline } = opened.text;
      document.title = `${name} · Varro`;
      fill(heading, h("h1", {}, author && h("span.author", {}, `${author}, `), name), h("p.hint", {}, headline));
    });
    return opening;
  }

  async function linksFor({ options }) {
    const opened = await opening, reading = forms.read.fields.map(({ name }) => [name, options[name]]);
    return opened && same(Object.fromEntries(reading), { ...settings, passage: opened.passage }) ? opened.links : null;
  }

  const visit = (ref) => opening.then((opened) => opened?.links.linesOf(ref) && opened.links.visit(...opened.links.linesOf(ref)));
  const print = async () => (await (await opening)?.pane.setAll(), window.print());
  fill(root,
    h("header.title", {}, heading, h("div.tools", {},
      h("form", { onsubmit: (event) => (event.preventDefault(), usePassage()) }, h("label", {}, "Passage ", input)),
      settingsMenu(id, settings, forms.read.fields, available),
      button("Rows", () => chooseRows(id, settings, root, signal), { title: "Choose which rows of the file are the author's" }),
      corrections.menu(visit), button("Print", print), panes.element)),
    h("div.panes", {}, textSide));
  const opened = await open();
  if (!opened) return named?.state === "done" && showResult(textSide.appendChild(h("div.result.analysis")), named, { signal });

  const box = h("div.analysis"), { form, language } = opened.text;
  const applies = { scan: form === "verse", rhythm: form === "prose", explain: language === "latin" && form === "verse" };
  const training = h("a", { href: link({ view: "compare", command: "train additive" }) }, "Train one on your texts");
  function choose(command, left) {
    current = panel({
      form: forms[command],
      fields: forms[command].fields.filter(({ group }) => group !== "reading"),
      key: `${command} ${id}`,
      available,
      order: (options) => ({ texts: [id], options: { ...options, ...settings, passage } }),
      isCurrent,
      advice: command === "explain" && ["It needs a network. ", training, ", or choose its file."],
      linksFor,
      signal: AbortSignal.any([signal, left]),
    });
    fill(box, current.form, current.outcome).scrollTop = 0;
  }
  const offered = ANALYSES.filter((command) => (applies[command] ?? true) || command === named?.command);
  const side = h("section.analysis-side", { "aria-label": "Analyses" }, tabs(offered, choose), box);
  side.addEventListener("click", usePassage, { capture: true }); // a browser may not have said that it changed
  textSide.after(side);
  goToPlace(opened);
}

function paneSwitch(root, first) {
  const buttons = Object.entries(PANES).map(([name, label]) => button(label, () => (set(name), mark({ panes: name })), { value: name }));
  function set(name) {
    root.dataset.panes = name;
    for (const each of buttons) each.ariaPressed = each.value === name;
  }
  const reveal = (name) => root.dataset.panes === "both" || (set(name), mark({ panes: name }));
  const fit = (name) => set(narrow.matches && name === "both" ? "text" : name);
  fit(first in PANES ? first : "both");
  narrow.onchange = () => matchMedia("print").matches || fit(here().panes ?? "both");
  return { reveal, element: h("div.switch", { role: "group", "aria-label": "What to show" }, buttons) };
}
