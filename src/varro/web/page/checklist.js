// A list to tick, which can be searched. What is ticked is kept in the set `chosen`.

import { button, fill, h } from "./dom.js";
import { fold } from "./page.js";

const SHOWN = 200;

// `beside(item, tick)` makes anything that stands after an item.
export function checklist({ items, chosen, changed, beside, label }) {
  const search = h("input", { type: "search", placeholder: "Find", "aria-label": `Find among the ${label}`, oninput: draw,
    onkeydown: (event) => event.key === "Enter" && event.preventDefault() });
  const list = h("ul.choices"), tally = h("span.hint", { role: "status" });
  const recount = () => (tally.textContent = `${items.filter(({ id }) => chosen.has(id)).length} chosen`);

  function matching() {
    const words = fold(search.value).split(/\s+/);
    return items.filter(({ title }) => words.every((word) => fold(title).includes(word)));
  }

  function choose(some, wanted) {
    some.forEach(({ id }) => (wanted ? chosen.add(id) : chosen.delete(id)));
    recount();
    changed();
  }

  function row(item) {
    const box = h("input", { type: "checkbox", checked: chosen.has(item.id), onchange: () => choose([item], box.checked) });
    return h("li", {}, h("label", {}, box, item.title), beside?.(item, () => choose([item], (box.checked = true))));
  }

  function draw() {
    const found = matching().toSorted((a, b) => chosen.has(b.id) - chosen.has(a.id)), most = Math.max(SHOWN, chosen.size);
    fill(list, found.slice(0, most).map(row),
      found.length > most && h("li.hint", {}, `Search to see the other ${found.length - most}.`),
      !items.length && h("li.hint", {}, h("p", {}, "First ", h("a", { href: "#texts" }, "bring some texts"), ", or download them from ", h("a", { href: "#library" }, "the library"), ".")));
    recount();
  }

  const all = (wanted) => () => (choose(matching(), wanted), draw());
  draw();
  return h("div.picker", { role: "group", "aria-label": label },
    search, list, h("div.row", {}, tally, button("All", all(true), { class: "quiet" }), button("None", all(false), { class: "quiet" })));
}
