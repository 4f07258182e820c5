// New Latin from the shipped generator.

import { getOnce } from "./api.js";
import { fill, h } from "./dom.js";
import { panel, twoColumns } from "./panel.js";

export async function generate(root, _, signal) {
  const [forms, authors] = await Promise.all([getOnce("forms"), getOnce("authors")]);
  if (signal.aborted) return;
  const author = { kind: "choice", choices: authors.generate, help: "" };
  const { form, outcome } = panel({
    form: forms.generate,
    fields: forms.generate.fields.map((field) => (field.name === "author" ? { ...field, ...author } : field)),
    key: "generate",
    available: {},
    order: (options) => ({ options }),
    signal,
  });
  fill(root, twoColumns(h("div.side", {}, h("h2", {}, "New Latin"), form), outcome));
}
