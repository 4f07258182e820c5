// The switches above the text, and the key to each layer that is on.

import { get } from "./api.js";
import { complaint, fill, h, inWords, option } from "./dom.js";
import { cancel, isActive, start, watch } from "./jobs.js";
import { here, mark } from "./place.js";

const LABELS = { metre: "Metre", grammar: "Grammar", surprise: "Surprise", evidence: "Evidence" };
const sample = (classes, text, style = "--w:.7") => h(`i.${classes}`, { style }, text);

export function layerBar({ id, reading, text, pane, corrections, authors, signal }) {
  const applies = { metre: text.form === "verse", grammar: text.language === "latin" };
  const names = Object.keys(LABELS).filter((name) => applies[name] ?? true);
  const on = new Set((here().layers ?? "metre").split(",").filter((name) => names.includes(name)));
  const keys = Object.fromEntries(names.map((name) => [name, h("div.legend")])), pending = {};
  let author = authors.includes(here().author) ? here().author : null;

  function authorList(nearest) {
    const onchange = () => (mark({ author: (author = list.value) }), update("evidence"));
    const list = h("select", { "aria-label": "Evidence for which author", onchange }, authors.map((name) => option(name)));
    return Object.assign(list, { value: author ?? nearest });
  }

  const legends = {
    metre: () => [h("b", {}, "|"), " foot  ", h("b", {}, "‖"), " caesura  ", h("b", {}, "‿"), " elision  ", h("b", {}, "?"), " doubtful  ", h("b", {}, "✎"), " corrected.  ", h("span", {}, "Click a line to see why, or to correct it.")],
    grammar: () => "Each word's part of speech is beneath it. The tagger is for non-commercial use.",
    surprise: ({ summary }) => [sample("surprise.for", "Darker"), ` letters are less expected, to judge by ${summary.learned_from}.`],
    evidence: ({ summary }) => ["Words that tell ", sample("evidence.for", "for"), " and ", sample("evidence.against", "against"), " ", authorList(summary.nearest), " This is not a verdict."],
  };

  async function update(name) {
    pending[name]?.abort();
    const current = AbortSignal.any([signal, (pending[name] = new AbortController()).signal]);
    if (!on.has(name)) return fill(keys[name]), pane.setLayer(name);
    try {
      const options = { ...reading, ...(name === "evidence" && author && { candidates: [author] }) };
      const begun = await start({ layer: name, texts: [id], options });
      current.addEventListener("abort", () => !on.has(name) && isActive(begun) && cancel(begun));
      const job = await watch(begun, keys[name], current);
      if (job.state === "cancelled") return boxes[name].click();
      if (job.state === "failed") return pane.setLayer(name), name === "evidence" && author && keys[name].append(authorList());
      const about = await get(`jobs/${job.id}/view`);
      if (current.aborted) return;
      const warnings = about.warnings.filter((warning) => !text.warnings.includes(warning));
      fill(keys[name], legends[name](about),
        warnings.length > 0 && h("details", {}, h("summary", {}, "Caution"), warnings.map((warning) => h("p", {}, inWords(warning)))));
      pane.setLayer(name, job.id, about);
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
  corrections.addEventListener("change", () => ["metre", "evidence"].filter((name) => on.has(name)).forEach(update));

  return h("div.layers", {},
    h("div.row", { role: "group", "aria-label": "Layers" },
      names.map((name) => h(`label.layer.${name}`, {}, boxes[name], LABELS[name])),
      goTo(pane)),
    Object.values(keys));
}

function goTo(pane) {
  const input = h("input", { placeholder: "Go to line", "aria-label": "Go to line", size: 9, oninput: () => input.setCustomValidity("") });
  function onsubmit(event) {
    event.preventDefault();
    const ref = input.value.trim().replace(/[\s,:]+/g, "."), exact = pane.lineOf(ref);
    const line = exact < 0 ? pane.text.refs.findIndex((other) => other.startsWith(`${ref}.`)) : exact;
    if (line >= 0) return pane.visit(line, line);
    input.setCustomValidity(`This text has no ${ref}.`);
    input.reportValidity();
  }
  return h("form.go", { onsubmit }, input);
}
