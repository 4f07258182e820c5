// The view that searches texts, and the offer to search for words that are selected.

import { availableFiles, getOnce } from "./api.js";
import { fill, h } from "./dom.js";
import { start } from "./jobs.js";
import { panel, twoColumns } from "./panel.js";
import { link, mark } from "./place.js";

const MOST_WORDS = 20; // a longer selection is for copying
const WORD = /\p{L}[\p{L}\p{M}]*(?:(?<=\p{Script=Greek})['’᾽])?/gu; // in Greek, with its mark of elision
const EXAMPLES = {
  "arma virumque": "a phrase",
  "arma NEAR vir*": "two words in either order; * is any letters",
  "lemma:fero": "any form of a word",
  "amor OR cupido": "either word",
  "lemma:amor[ablative]": "a form by its grammar",
  "lemma:amor[end of hexameter]": "a place in the verse",
};

export async function search(root, place, signal) {
  const [forms, available] = await Promise.all([getOnce("forms"), availableFiles()]);
  if (place.query) {
    const within = available.library.length ? [] : available.texts.map(({ id }) => id);
    const job = await start({ command: "search", options: { query: place.query, lemma: place.lemma && true, within } });
    if (!signal.aborted) mark({ job: job.id, query: null, lemma: null });
  }
  if (signal.aborted) return;
  const { form, outcome } = panel({ form: forms.search, key: "search", available, order: (options) => ({ options }), signal });
  const examples = h("dl.examples", {}, Object.entries(EXAMPLES).map(([query, finds]) => [h("dt", {}, h("code", {}, query)), h("dd", {}, finds)]));
  fill(root, twoColumns(h("div.side", {}, h("h2", {}, "Where else is this said?"), form, examples), outcome));
  form.elements.query.focus({ preventScroll: true });
}

export function offerSearch(main) {
  const offer = document.body.appendChild(h("div.offer", { hidden: true, onmousedown: (event) => event.preventDefault() }));
  function update() {
    const selection = getSelection(), range = selection.rangeCount > 0 && selection.getRangeAt(0);
    const words = range && !range.collapsed && main.contains(range.startContainer) ? wordsIn(range) : [];
    offer.hidden = !words.length || words.length > MOST_WORDS;
    if (offer.hidden) return;
    const query = words.join(" "), { left, bottom } = range.getBoundingClientRect();
    fill(offer,
      h("a", { href: link({ view: "search", query }) }, "Search for ", h("em", {}, query)),
      h("a", { href: link({ view: "search", query, lemma: 1 }) }, "in any form"));
    offer.style.left = `${Math.max(Math.min(left, innerWidth - offer.offsetWidth - 8), 8)}px`;
    offer.style.top = `${Math.min(bottom + 6, innerHeight - offer.offsetHeight - 8)}px`;
  }
  document.addEventListener("selectionchange", update);
  addEventListener("scroll", update, { capture: true });
  addEventListener("hashchange", () => (offer.hidden = true));
}

// The words of a text that a selection touches, whole, and without citations or notes in the margin.
function wordsIn(range) {
  const { commonAncestorContainer: node } = range, element = node instanceof Element ? node : node.parentElement;
  const line = element.closest(".passage p > span"), passage = element.closest(".passage");
  const lines = line ? [line] : [...(passage ? element.querySelectorAll("p > span") : [])].filter((span) => range.intersectsNode(span) && !span.closest(".note"));
  return lines.slice(0, MOST_WORDS + 1).flatMap((span) => {
    const offsetOf = (container, offset, otherwise) => {
      if (!span.contains(container)) return otherwise;
      const before = new Range();
      before.setStart(span, 0);
      before.setEnd(container, offset);
      return before.toString().length;
    };
    const from = offsetOf(range.startContainer, range.startOffset, 0), to = offsetOf(range.endContainer, range.endOffset, Infinity);
    return [...span.textContent.matchAll(WORD)].filter(({ 0: word, index }) => index < to && index + word.length > from).map(([word]) => word);
  });
}
