// One text: the pane with its layers on the left, and the analyses of it on the right.

import { get, getOnce, availableFiles } from "./api.js";
import { Corrections } from "./corrections.js";
import { button, fill, h, inWords, menu } from "./dom.js";
import { TextPane } from "./text-pane.js";
import { field } from "./fields.js";
import { jobs, start, watch } from "./jobs.js";
import { layerBar } from "./layers.js";
import { lineNote } from "./note.js";
import { panel, tabs } from "./panel.js";
import { go, here, link, mark, narrow, readingIn } from "./place.js";
import { showResult } from "./result.js";

const ANALYSES = ["analyse", "attribute", "verify", "surprise", "scan", "tag", "features", "explain", "read"];
const PANES = { text: "Text", both: "Both", analysis: "Analysis" };

export async function read(root, place, signal) {
  const id = place.text, reading = readingIn(place), status = h("div");
  const [forms, available] = await Promise.all([getOnce("forms"), availableFiles()]);
  // A text may have been removed since a result was made, and another may have taken its name.
  const held = [...available.texts, ...available.library].find((text) => text.id === id);
  const isCurrent = (job) => held && job.started > (held.added ?? 0), asked = jobs.find((job) => job.id === place.job);
  if (asked?.state === "done" && !isCurrent(asked)) {
    fill(root, h("div.sheet", {}, h("p.hint", {}, "The text of this result has been removed."), status));
    return showResult(Object.assign(status, { className: "result" }), asked, null, signal);
  }
  const begun = await start({ layer: "text", texts: [id], options: reading });
  const heading = h("div.heading", {}, h("h1", {}, begun.title));
  const tools = h("div.tools", {}, readingForms(forms.read.fields, reading, available));
  fill(root, h("header.title", {}, heading, tools), h("div.sheet", {}, status));
  const job = await watch(begun, status, signal);
  if (job.state !== "done") return;
  const [text, rulings, authors] = await Promise.all([get(`jobs/${job.id}/view`), get("corrections", { text: id }), getOnce("authors")]);
  if (signal.aborted) return;
  available.authors = authors[`${text.language} ${text.form}`];
  document.title = `${text.name} · Varro`;
  fill(heading, h("h1", {}, text.author && h("span.author", {}, `${text.author}, `), text.name), h("p.hint", {}, text.headline));

  const corrections = new Corrections(id, reading, rulings), panes = paneSwitch(root, place.panes);
  const pane = new TextPane(text, job.id), links = linker(pane, panes, corrections);
  pane.annotate = (line) => lineNote(line, pane, corrections, links);
  const layers = layerBar({ id, reading, text, pane, corrections, authors: available.authors, signal });
  const print = async () => (await pane.setAll(), window.print());
  tools.append(corrections.menu((ref) => links.visit(ref)), button("Print", print), panes.element);
  root.lastChild.replaceWith(h("div.panes", {},
    h("section.text-side", { "aria-label": "The text" }, layers, pane.element),
    h("section.analysis-side", { "aria-label": "Analyses" }, analyses({ id, reading, place, text, forms, available, links, isCurrent, signal }))));
  pane.element.prepend(notices(text));
  pane.restore(place);
}

function notices({ warnings, total, lines }) {
  const cut = `This page shows the first ${lines.length.toLocaleString("en")} of ${total.toLocaleString("en")} lines. Choose a --passage to see others. Analyses use them all.`;
  const all = [...warnings, ...(total > lines.length ? [cut] : [])];
  return h("ul.warnings", { hidden: !all.length }, all.map((warning) => h("li", {}, inWords(warning))));
}

function readingForms(fields, reading, available) {
  const values = { ...reading };
  function onsubmit(event) {
    event.preventDefault();
    const { view, text, command, layers, panes } = here();
    go({ view, text, command, layers, panes, ...values });
  }
  const oninput = ({ target }) => (values.passage = target.value.trim() || null);
  const onchange = ({ target }) => target.form.requestSubmit();
  const passage = h("input", { value: reading.passage, placeholder: "all, or 2.567-588", size: 14, oninput, onchange });
  const others = fields.filter(({ name }) => name !== "passage").map((spec) => field(spec, values, available, () => {}));
  return [
    h("form", { onsubmit }, h("label", {}, "Passage ", passage)),
    menu("Settings", h("form.options", { onsubmit }, others, h("button.primary", {}, "Read again"))),
  ];
}

function paneSwitch(root, first) {
  const buttons = Object.entries(PANES).map(([name, label]) => button(label, () => (set(name), mark({ panes: name })), { class: name }));
  function set(name) {
    root.dataset.panes = name;
    for (const each of buttons) each.ariaPressed = each.className === name;
  }
  const reveal = (name) => root.dataset.panes === "both" || (set(name), mark({ panes: name }));
  const fit = (name) => set(narrow.matches && name === "both" ? "text" : name);
  fit(first in PANES ? first : "both");
  narrow.onchange = () => matchMedia("print").matches || fit(here().panes ?? "both");
  return { reveal, element: h("div.switch", { role: "group", "aria-label": "What to show" }, buttons) };
}

// What a result needs of the text, and the text of a result.
function linker(pane, panes, corrections) {
  const charts = new Set();
  const figuresOf = (line) => [...charts].map((ring) => ring(line)).filter(Boolean);
  return {
    has: (ref) => pane.lineOf(ref) >= 0,
    covers: ([first, last], line) => pane.lineOf(first) >= 0 && pane.lineOf(first) <= line && line <= pane.lineOf(last),
    visit(first, last = first) {
      if (!this.has(first)) return;
      panes.reveal("text");
      pane.visit(pane.lineOf(first), Math.max(pane.lineOf(last), pane.lineOf(first)));
      figuresOf(pane.lineOf(first));
    },
    onLine(ring, signal) {
      charts.add(ring);
      signal.addEventListener("abort", () => charts.delete(ring));
    },
    figuresOf,
    showFigure(figure) {
      panes.reveal("analysis");
      Object.assign(figure, { tabIndex: -1 }).focus({ preventScroll: true });
      figure.scrollIntoView({ block: "center" });
    },
    shown: (job, box) => box.prepend(corrections.staleness(job)),
  };
}

function analyses({ id, reading, place, text, forms, available, links, isCurrent, signal }) {
  const box = h("div.analysis"), same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const isOwn = (job) => !job.layer && same(job.texts, [id]) && same(readingIn(job.options), reading) && isCurrent(job);
  const applies = { scan: text.form === "verse", tag: text.language === "latin", explain: text.language === "latin" && text.form === "verse" };
  const training = h("a", { href: link({ view: "compare", command: "train additive" }) }, "Train one on your texts");
  let leaving = new AbortController();
  function choose(command, first) {
    leaving.abort();
    leaving = new AbortController();
    const own = jobs.filter((job) => job.command === command && isOwn(job));
    const reopened = first && own.find((job) => job.id === place.job);
    const { form, status, result } = panel({
      form: forms[command],
      fields: forms[command].fields.filter(({ group }) => group !== "reading"),
      key: `${command} ${id}`,
      job: reopened || own.at(-1),
      reopened,
      available,
      order: (options) => ({ texts: [id], options: { ...options, ...reading } }),
      advice: command === "explain" && ["It needs a network. ", training, ", or choose its file."],
      links,
      signal: AbortSignal.any([signal, leaving.signal]),
    });
    fill(box, form, status, result).scrollTop = 0;
  }
  return [tabs(ANALYSES.filter((command) => applies[command] ?? true), place.command, choose), box];
}
