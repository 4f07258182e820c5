// The switches above the text, and the key to each layer that is on.

import { address, get } from "./api.js";
import { complaint, fill, h, inWords, option } from "./dom.js";
import { textOptions } from "./fields.js";
import { cancel, isActive, start, watch } from "./jobs.js";
import { here, mark } from "./place.js";

const LABELS = { metre: "Metre", rhythm: "Rhythm", macrons: "Macrons", grammar: "Grammar", surprise: "Surprise", evidence: "Evidence", echoes: "Echoes" };
const sample = (classes, text, style = "--w:.7") => h(`i.${classes}`, { style }, text);

export function layerBar({ id, passage, text, pane, corrections, available, signal }) {
  const applies = { metre: text.form === "verse", rhythm: text.form === "prose", macrons: text.language === "latin" };
  const names = Object.keys(LABELS).filter((name) => applies[name] ?? true);
  const on = new Set((here().layers ?? "metre").split(",").filter((name) => names.includes(name)));
  const keys = Object.fromEntries(names.map((name) => [name, h("div.legend")])), pending = {};
  // Two layers have a choice in their key, which is kept in the address.
  const author = () => (available.authors.includes(here().author) ? here().author : null);
  const ownOptions = { evidence: () => author() && { candidates: [author()] }, echoes: () => here().source && { sources: [here().source] } };
  function chooser(layer, key, label, value, ...options) {
    const list = h("select", { "aria-label": label, onchange: () => (mark({ [key]: list.value || null }), update(layer)) }, options);
    return Object.assign(list, { value: value ?? "" });
  }
  const choosers = {
    evidence: (nearest) => chooser("evidence", "author", "Evidence for which author", author() ?? nearest, available.authors.map((name) => option(name))),
    echoes: () => chooser("echoes", "source", "Echoes of which text", here().source, option("", "all that you have downloaded"), textOptions(available)),
  };

  const legends = {
    metre: () => [h("b", {}, "|"), " foot  ", h("b", {}, "‖"), " caesura  ", h("b", {}, "‿"), " elision  ", h("b", {}, "?"), " doubtful  ", h("b", {}, "✎"), " corrected.  ", h("span", {}, "Click a line to see why, or to correct it.")],
    rhythm: () => ["Quantities stand above the words that end each clause", text.language === "greek" ? ", and ¦ marks hiatus." : ", and the type of ending below."],
    macrons: (_, job) => ["Long vowels are marked, and ", h("i.macrons", { title: "a guess" }, "guesses"), " dotted. ",
      h("a", { href: address(`jobs/${job.id}/download/macrons`), download: true }, "Download the text with macrons")],
    echoes: () => [h("i.echoes", {}, "Words"), " that strongly recall ", choosers.echoes(), " ", h("span", {}, "Click a line for its sources.")],
    grammar: () => "Each word's part of speech is beneath it. The tagger is for non-commercial use.",
    surprise: ({ summary }) => [sample("surprise.for", "Darker"), ` letters are less expected, to judge by ${summary.learned_from}.`],
    evidence: ({ summary }) => ["Words that tell ", sample("evidence.for", "for"), " and ", sample("evidence.against", "against"), " ", choosers.evidence(summary.nearest), " This is not a verdict."],
  };

  async function update(name) {
    pending[name]?.abort();
    const current = AbortSignal.any([signal, (pending[name] = new AbortController()).signal]);
    if (!on.has(name)) return fill(keys[name]), pane.setLayer(name);
    try {
      const options = { passage, ...ownOptions[name]?.() };
      const begun = await start({ layer: name, texts: [id], options });
      current.addEventListener("abort", () => !on.has(name) && isActive(begun) && cancel(begun));
      const job = await watch(begun, keys[name], current);
      if (job.state === "cancelled") return boxes[name].click();
      if (job.state === "failed") return pane.setLayer(name), choosers[name] && keys[name].append(choosers[name]());
      const about = await get(`jobs/${job.id}/view`);
      if (current.aborted) return;
      const warnings = about.warnings.filter((warning) => !text.warnings.includes(warning));
      fill(keys[name], legends[name](about, job),
        warnings.length > 0 && h("details", {}, h("summary", {}, "Caution"), warnings.map((warning) => h("p", {}, inWords(warning)))));
      pane.setLayer(name, job, about);
    } catch (error) {
      fill(keys[name], complaint(error.message));
    }
  }

  const boxes = Object.fromEntries(names.map((name) => [name, h("input", { type: "checkbox", checked: on.has(name), onchange() {
    this.checked ? on.add(name) : on.delete(name);
    mark({ layers: [...on].join() });
    update(name);
  } })]));
  on.forEach(update);
  corrections.addEventListener("change", () => on.forEach(update), { signal });

  return h("div.layers", {},
    h("div.row", { role: "group", "aria-label": "Layers" },
      names.map((name) => h(`label.layer.${name}`, {}, boxes[name], LABELS[name])),
      goTo(pane)),
    Object.values(keys));
}

function goTo(pane) {
  const input = h("input", { placeholder: "Go to line", "aria-label": "Go to line", oninput: () => input.setCustomValidity("") });
  function onsubmit(event) {
    event.preventDefault();
    const ref = input.value.trim().replace(/[\s,:]+/g, "."), lines = pane.linesOf(ref);
    if (lines) return pane.visit(...lines);
    input.setCustomValidity(`This text has no ${ref}.`);
    input.reportValidity();
  }
  return h("form.go", { onsubmit }, input);
}
