// Sorts and filters a report's tables and draws its charts, in a saved page and in the workbench.

export const embedded = (parent) => JSON.parse(parent.querySelector("script").textContent);

// Filtering ignores case, accents, and the spellings that editions differ in.
const variants = { v: "u", j: "i", ς: "σ", ϲ: "σ" };
export const fold = (text) =>
  text.normalize("NFD").toLowerCase().replace(/\p{M}/gu, "").replace(/[vjςϲ]/g, (c) => variants[c]);

// Only the rows in view are elements; all the others are sorted and filtered as data.
// `present(cell, column, row, first cell of the row)` gives a cell's content, as text or an element.
export function activateTable(box, present = (cell) => cell) {
  const columns = embedded(box).map(([name, cells, numeric]) => ({ name, cells, numeric }));
  const [body, filter, status, more] = ["tbody", "input", "[role=status]", ".count button"].map(
    (selector) => box.querySelector(selector),
  );
  const headings = [...box.querySelectorAll("th")];
  const rows = [...columns[0].cells.keys()];
  let order = rows, limit = body.rows.length, folded;

  function matching() {
    const words = fold(filter?.value ?? "").split(/\s+/).filter(Boolean);
    if (!words.length) return order;
    folded ??= rows.map((row) => fold(columns.map(({ cells }) => cells[row]).join(" ")));
    return order.filter((row) => words.every((word) => folded[row].includes(word)));
  }

  function draw() {
    const found = matching(), shown = found.slice(0, limit), lines = new DocumentFragment();
    for (const row of shown) {
      const line = lines.appendChild(document.createElement("tr"));
      for (const { name, cells, numeric } of columns)
        Object.assign(line.insertCell(), { className: numeric ? "number" : "" }).append(present(cells[row], name, row, columns[0].cells[row]));
    }
    body.replaceChildren(lines);
    more.hidden = shown.length === found.length;
    const count = `${shown.length.toLocaleString("en")} of ${found.length.toLocaleString("en")}`;
    status.textContent = found !== order ? `${count} matching rows` : more.hidden ? "" : `${count} rows`;
  }

  function sort(heading, { cells, numeric }) {
    // A click sorts, a second reverses, and a third restores the report's own order.
    const states = numeric ? ["descending", "ascending"] : ["ascending", "descending"];
    const state = states[states.indexOf(heading.getAttribute("aria-sort")) + 1];
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    order = rows;
    if (state) {
      heading.setAttribute("aria-sort", state);
      const keys = numeric ? cells.map((cell) => parseFloat(cell.replaceAll(",", ""))) : cells;
      const compare = numeric ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
      const sign = state === "ascending" ? 1 : -1;
      order = [...rows].sort((a, b) => !cells[a] - !cells[b] || sign * compare(keys[a], keys[b]));
    }
    draw();
  }

  headings.forEach((heading, i) => heading.addEventListener("click", () => sort(heading, columns[i])));
  filter?.addEventListener("input", draw);
  filter?.removeAttribute("hidden");
  more.addEventListener("click", () => { limit += Math.min(limit * 4, 2000); draw(); });
  draw();
}

// For paper, a table that is too wide is cut into several, each of which repeats its first column.
const PAPER_WIDTH = 42; // rems
function cutForPaper(table) {
  const most = PAPER_WIDTH * parseFloat(getComputedStyle(document.documentElement).fontSize), groups = [];
  table.style.width = "min-content";
  const [first, ...widths] = [...table.rows[0].cells].map((cell) => cell.offsetWidth);
  table.style.width = "";
  let used = Infinity;
  widths.forEach((width, i) => {
    if (used + width > most) groups.push([0]), (used = first);
    groups.at(-1).push(i + 1);
    used += width;
  });
  if (groups.length < 2) return;
  for (const columns of groups) {
    const part = table.parentNode.appendChild(Object.assign(document.createElement("table"), { className: "for-paper" }));
    for (const section of [table.tHead, ...table.tBodies]) {
      const copy = part.appendChild(section.cloneNode());
      for (const { cells } of section.rows) copy.insertRow().append(...columns.map((column) => cells[column].cloneNode(true)));
    }
  }
}
const uncut = () => document.querySelectorAll(".for-paper").forEach((part) => part.remove());
addEventListener("beforeprint", () => (uncut(), document.querySelectorAll(".table table").forEach(cutForPaper)));
addEventListener("afterprint", uncut);

const MOST_SHAPES = 2000; // more are painted on a canvas

export function drawChart(figure, config, spec = embedded(figure)) {
  const renderer = spec.data.values.length > MOST_SHAPES ? "canvas" : "svg";
  // A drawing shrinks to fit the page, and a canvas must be made to.
  if (renderer === "canvas" && figure.clientWidth && figure.clientWidth < spec.width + 60)
    spec = { ...spec, width: figure.clientWidth, autosize: { type: "fit-x", contains: "padding" } };
  // With `ast`, Vega interprets its expressions, and so needs no leave to run text as code.
  return vegaEmbed(figure.querySelector(".drawing"), spec, { config, renderer, ast: true, actions: false, hover: false });
}
