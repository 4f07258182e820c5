// A button that removes something at once, and a notice from which that can be undone.

import { ask } from "./api.js";
import { button, fill, h } from "./dom.js";

export const removals = new EventTarget(); // fires "change" when something goes or comes back

// The next item's button comes under the pointer, and not every browser counts the second click.
const DOUBLE_CLICK = 500; // milliseconds
let lastRemoval = -Infinity;

export function remover(what, path, query) {
  async function remove({ timeStamp }) {
    if (timeStamp - lastRemoval < DOUBLE_CLICK) return;
    lastRemoval = timeStamp;
    const words = h("span", {}, `Removed ${what}.`), notice = h("p", {}, words);
    const attempt = (request) => request.then(
      (answer) => (removals.dispatchEvent(new Event("change")), answer ?? true),
      (error) => void fill(words, error.message));
    const removed = await attempt(ask("DELETE", path, query));
    const undo = async () => (await attempt(ask("POST", `undo/${removed.undo}`))) && notice.remove();
    fill(notice, words, removed && button("Undo", undo), button("×", () => notice.remove(), { class: "quiet", "aria-label": "Dismiss" }));
    document.querySelector("#removals").append(notice);
  }
  return button("Remove", remove, { class: "quiet remover", title: `Remove ${what}` });
}
