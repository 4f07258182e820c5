// New Latin from the shipped generator: a passage, or a word that a verse has lost.

import { getOnce } from "./api.js";
import { fill, h } from "./dom.js";
import { panel, tabs, twoColumns } from "./panel.js";

export async function generate(root, _, signal) {
  const [forms, authors] = await Promise.all([getOnce("forms"), getOnce("authors")]);
  if (signal.aborted) return;
  const side = h("div.side"), outcome = h("div");
  function choose(command, left) {
    const author = { kind: "choice", choices: authors.generate, help: "" };
    const made = panel({
      form: forms[command],
      fields: forms[command].fields.map((field) => (field.name === "author" ? { ...field, ...author } : field)),
      key: command,
      available: {},
      order: (options) => ({ options }),
      signal: AbortSignal.any([signal, left]),
    });
    fill(side, made.form);
    fill(outcome, made.outcome);
  }
  fill(root, twoColumns([tabs(["generate", "fill"], choose), side], outcome));
}
