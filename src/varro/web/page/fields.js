// A command's options as the fields of a form. Each field keeps its value in `values`.

import { upload } from "./api.js";
import { checklist } from "./checklist.js";
import { button, complaint, filePicker, fill, h, inWords, labelOf, menu, option } from "./dom.js";

let made = 0;

// `available` is what can be chosen: authors, the library, and the user's files.
export function field(spec, values, available, changed) {
  const id = `field-${++made}`;
  const set = (value) => {
    if (value === "" || value.length === 0 || value === spec.default) delete values[spec.name];
    else values[spec.name] = value;
    changed();
  };
  const attributes = { id, name: spec.name, required: spec.required && !spec.many, "aria-describedby": `${id}-help` };
  const make = spec.many ? several : (CONTROLS[spec.kind] ?? uploaded);
  return h(`div.field.${spec.kind}`, {},
    h("label", { for: id }, labelOf(spec.name)),
    h("div.control", {}, make(spec, values[spec.name], set, attributes, available)),
    h("small", { id: `${id}-help` }, inWords(spec.help)));
}

const numeric = (step) => (spec, value, set, attributes) =>
  h("input", { ...attributes, type: "number", step, value, placeholder: spec.default, oninput: ({ target }) => set(target.value && target.valueAsNumber) });

function select(attributes, value, set, ...options) {
  const element = h("select", { ...attributes, onchange: () => set(element.value) }, options);
  element.value = value ?? "";
  return element;
}

const group = (label, items) => items.length > 0 && h("optgroup", { label }, items.map(({ id, title }) => option(id, title)));
export const textOptions = (available) => [group("Your texts", available.texts), group("The library", available.library)];

const CONTROLS = {
  integer: numeric(1),
  number: numeric("any"),
  switch: (spec, value, set, attributes) =>
    h("input", { ...attributes, type: "checkbox", checked: value ?? spec.default, onchange: ({ target }) => set(target.checked) }),
  choice: (spec, value, set, attributes) =>
    select(attributes, value ?? spec.default, set, !spec.default && option("", spec.required ? "Choose…" : "automatic"), spec.choices.map((choice) => option(choice))),
  texts: (_, value, set, attributes, available) => select(attributes, value, set, option("", "none"), textOptions(available)),
  words(spec, value, set, attributes, available) {
    const suggestions = spec.name === "author" ? available.authors : spec.choices, list = suggestions.length > 0 && `${attributes.id}-list`;
    const input = h("input", { ...attributes, value, list, placeholder: spec.default || (list && "Choose or type"), autocomplete: "off", spellcheck: "false" });
    input.addEventListener("input", () => set(input.value.trim()));
    return [input, list && h("datalist", { id: list }, suggestions.map((name) => option(name)))];
  },
};

function uploaded(spec, value, set, attributes, available) {
  const files = available[spec.kind], fault = h("div");
  const list = select(attributes, value, set, option("", "none"), files.map(({ id, name }) => option(id, name)));
  async function add([file]) {
    try {
      const { id } = await upload(spec.kind, file), name = id.split("/")[1];
      if (!files.some((known) => known.id === id)) files.unshift({ id, name });
      if (![...list.options].some((known) => known.value === id)) list.append(option(id, name));
      set((list.value = id));
      fill(fault);
    } catch (error) {
      fill(fault, complaint(error.message));
    }
  }
  return [list, filePicker("Choose a file", add), fault];
}

function several(spec, value, set, { id, name }, available) {
  const chosen = new Set(value), chips = h("span.chips");
  const authors = name === "candidates" ? available.authors.map((author) => ({ id: author, title: author })) : [];
  const items = [...authors, ...available.everyText];
  const element = menu("Choose"), [summary, box] = element.children;
  const changed = () => (set([...chosen]), draw());
  function draw() {
    fill(chips, [...chosen].map((id) => {
      const title = items.find((item) => item.id === id)?.title ?? id;
      return button(`${title} ×`, () => (chosen.delete(id), changed(), summary.focus()), { "aria-label": `Leave out ${title}` });
    }));
  }
  Object.assign(summary, { id, ariaLabel: `Choose ${labelOf(name)}` });
  summary.addEventListener("click", () => fill(box, checklist({ items, chosen, changed, label: name })));
  draw();
  return [element, chips];
}
