// Builds elements. Strings always become text, never markup.

import { here } from "./place.js";

export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const option = (value, label = value) => h("option", { value }, label);

export const menu = (label, ...items) =>
  h("details.menu", {}, h("summary", {}, label), h("div", {}, items));

export function filePicker(label, onfiles, attributes = {}) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", () => {
    onfiles([...input.files]);
    input.value = "";
  });
  return [button(label, () => input.click()), input];
}

const LABELS = { set: "What to count", ngram: "N-gram", read: "As read", "train additive": "Train" };
export const labelOf = (name) => LABELS[name] ?? name[0].toUpperCase() + name.slice(1).replace(/[_-]/g, " ");
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Varro's messages name options and commands as a terminal does. Here they are fields and tabs.
const SPOKEN = /((?<![\w-])--[a-z]{3}[a-z-]*|`varro [^`]+`)/, SETTINGS = ["language", "form", "input-format", "metres"];
function spoken(words) {
  const [, kind, name] = words.match(/^(--|`varro )([a-z-]+)`?$/) ?? [];
  if (!name) return h("code", {}, words.slice(1, -1));
  const label = h("em", {}, labelOf(name)), besideText = here().view === "read";
  if (kind === "--") return besideText && SETTINGS.includes(name) ? [label, " (under Settings)"] : label;
  return besideText ? label : [label, " (a tab beside each text)"];
}
export const inWords = (message) => message.split(SPOKEN).map((part, i) => (i % 2 ? spoken(part) : part));

export const complaint = (message, ...remedies) =>
  h("div.complaint", { role: "alert" }, inWords(message), remedies.map((remedy) => remedy && [" ", remedy]));
