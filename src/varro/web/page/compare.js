// The commands that take several texts.

import { availableFiles, getOnce } from "./api.js";
import { checklist } from "./checklist.js";
import { fill, h } from "./dom.js";
import { jobs } from "./jobs.js";
import { panel, tabs, twoColumns } from "./panel.js";
import { recall, remember } from "./place.js";

const ADVICE = {
  classify: "Type a label beside each text that you know, or choose a table of labels.",
  "train additive": "Choose Latin hexameters or elegiacs by two poets or more: works from the library, or your own, named Author_Title. Then open a text and choose Explain.",
};
const OF_ONE_TEXT = ["drop", "restore"];

export async function compare(root, place, signal) {
  const [forms, available] = await Promise.all([getOnce("forms"), availableFiles()]);
  if (signal.aborted) return;
  const named = jobs.find(({ id }) => id === place.job), chosen = new Set(named?.texts ?? recall("chosen"));
  const labels = { ...(named?.options.labels instanceof Object ? named.options.labels : recall("labels")) };
  const picker = checklist({ items: available.everyText, chosen, changed, beside: labelField, label: "texts" });
  const side = h("div.side"), outcome = h("div");
  let current;

  function changed() {
    remember("chosen", [...chosen]);
    remember("labels", labels);
    current.changed();
  }

  function labelField({ id, title }, tick) {
    const oninput = ({ target }) => ((labels[id] = target.value.trim()), tick());
    return h("input.label", { value: labels[id], placeholder: "label", "aria-label": `Label of ${title}`, oninput });
  }

  function order(command, options) {
    const texts = available.everyText.map(({ id }) => id).filter((id) => chosen.has(id));
    const typed = command === "classify" && !options.labels;
    if (typed) options.labels = Object.fromEntries(texts.filter((id) => labels[id]).map((id) => [id, labels[id]]));
    return { texts, options };
  }

  function choose(command, leaving) {
    const form = forms[command];
    current = panel({
      form,
      fields: form.fields.filter(({ name }) => !OF_ONE_TEXT.includes(name)).map((field) => ({ ...field, required: false })), // labels may be typed instead
      key: command,
      available: { ...available, authors: [] },
      order: (options) => order(command, options),
      advice: ADVICE[command],
      signal: AbortSignal.any([signal, leaving]),
    });
    side.dataset.command = command;
    fill(side, picker, current.form);
    fill(outcome, current.outcome);
  }

  fill(root, twoColumns([tabs(["compare", "classify", "features", "train additive"], choose), side], outcome));
}
