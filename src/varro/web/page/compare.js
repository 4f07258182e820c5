// The commands that take several texts, and the one that takes none.

import { getOnce, availableFiles, upload } from "./api.js";
import { button, count, fill, h } from "./dom.js";
import { jobs } from "./jobs.js";
import { fold } from "./page.js";
import { panel, tabs } from "./panel.js";
import { placeOf, recall, remember } from "./place.js";

const ADVICE = {
  classify: "Type a label beside each text that you know, or choose a table of labels.",
  "train additive": "Choose Latin hexameters or elegiacs by two poets or more: works from the library, or your own, named Author_Title. Then open a text and choose Explain.",
};
const SHOWN = 200;

const jobFor = (view, command, id) =>
  jobs.findLast((job) => (id ? job.id === id : !job.layer && job.command === command && placeOf(job).view === view));

export async function compare(root, place, signal) {
  const [forms, available] = await Promise.all([getOnce("forms"), availableFiles()]);
  const reopened = place.job && jobFor("compare", place.command, place.job);
  const picker = textPicker([...available.texts, ...available.library], reopened?.texts);
  const side = h("div.side"), outcome = h("div.outcome");
  let leaving = new AbortController();

  async function order(command, options) {
    if (command === "classify" && !options.labels) options.labels = await picker.saveLabels();
    return { texts: picker.chosen(), options };
  }

  function choose(command, first) {
    leaving.abort();
    leaving = new AbortController();
    const again = first && reopened, form = forms[command];
    const made = panel({
      form,
      fields: form.fields.map((field) => ({ ...field, required: false })), // labels may be typed instead
      key: command,
      job: again || jobFor("compare", command),
      reopened: again,
      available: { ...available, authors: [] },
      order: (options) => order(command, options),
      advice: ADVICE[command],
      signal: AbortSignal.any([signal, leaving.signal]),
    });
    picker.element.classList.toggle("labelling", command === "classify");
    fill(side, picker.element, made.form);
    fill(outcome, made.status, made.result);
  }

  const commands = ["compare", "classify", "features", "train additive"];
  fill(root, h("div.two-columns", {}, h("section.controls", {}, tabs(commands, place.command, choose), side), outcome));
}

export async function generate(root, place, signal) {
  const [forms, authors] = await Promise.all([getOnce("forms"), getOnce("authors")]);
  const author = { kind: "choice", choices: authors.generate, help: "" };
  const job = jobFor("generate", "generate", place.job);
  const { form, status, result } = panel({
    form: forms.generate,
    fields: forms.generate.fields.map((field) => (field.name === "author" ? { ...field, ...author } : field)),
    key: "generate",
    job,
    reopened: place.job && job,
    available: {},
    order: (options) => ({ options }),
    signal,
  });
  fill(root, h("div.two-columns", {},
    h("section.controls", {}, h("div.side", {}, h("h2", {}, "New Latin"), form)),
    h("div.outcome", {}, status, result)));
}

function textPicker(texts, given) {
  const chosen = new Set(given ?? recall("chosen")), labels = recall("labels") ?? {};
  const search = h("input", { type: "search", placeholder: "Find a text", "aria-label": "Find a text", oninput: draw });
  const list = h("ul.choices"), tally = h("span.hint", { role: "status" });
  const ids = () => texts.map(({ id }) => id).filter((id) => chosen.has(id));
  const matching = () => texts.filter(({ title }) => fold(search.value).split(/\s+/).every((word) => fold(title).includes(word)));

  function choose(ids, wanted) {
    ids.forEach((id) => (wanted ? chosen.add(id) : chosen.delete(id)));
    remember("chosen", [...chosen]);
    recount();
  }
  const recount = () => (tally.textContent = `${count(ids().length, "text")} chosen`);

  function row({ id, title }) {
    const box = h("input", { type: "checkbox", checked: chosen.has(id), onchange: () => choose([id], box.checked) });
    const label = h("input.label", { value: labels[id], placeholder: "label", "aria-label": `Label of ${title}` });
    label.addEventListener("input", () => {
      remember("labels", Object.assign(labels, { [id]: label.value.trim() }));
      choose([id], (box.checked = true));
    });
    return h("li", {}, h("label", {}, box, title), label);
  }

  function draw() {
    const found = matching().toSorted((a, b) => chosen.has(b.id) - chosen.has(a.id)), most = Math.max(SHOWN, chosen.size);
    fill(list, found.slice(0, most).map(row),
      found.length > most && h("li.hint", {}, `Search to see the other ${found.length - most}.`),
      !texts.length && h("li.hint", {}, h("p", {}, "First ", h("a", { href: "#texts" }, "bring some texts"), ", or download them from ", h("a", { href: "#library" }, "the library"), ".")));
    recount();
  }

  async function saveLabels() {
    const labelled = texts.filter(({ id }) => chosen.has(id) && labels[id]), quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
    if (!labelled.length) throw new Error("Type a label beside each text that you know, or choose a table as --labels.");
    const rows = [["text", "label"], ...labelled.map(({ id, name }) => [name, labels[id]])];
    return (await upload("labels", new File([rows.map((cells) => cells.map(quoted).join(",")).join("\n")], "Typed labels.csv"))).id;
  }

  const all = (wanted) => () => (choose(matching().map(({ id }) => id), wanted), draw());
  draw();
  const element = h("div.picker", { role: "group", "aria-label": "Texts" },
    search, list, h("div.row", {}, tally, button("All", all(true), { class: "quiet" }), button("None", all(false), { class: "quiet" })));
  return { element, chosen: ids, saveLabels };
}
