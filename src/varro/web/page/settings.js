// What is kept with a text and holds for every analysis of it: how it is read, and which rows count.

import { ask, get } from "./api.js";
import { button, complaint, count, fill, h, menu, option } from "./dom.js";
import { field } from "./fields.js";
import { start, watch } from "./jobs.js";
import { fold } from "./page.js";
import { mark, showAgain } from "./place.js";

const SETTINGS = ["language", "form", "input_format", "metres"];
const SHOWN = 300; // rows at first

async function save(id, settings, fault) {
  try {
    await ask("PUT", "settings", { text: id }, settings);
    mark({ job: null, line: null, top: null });
    showAgain();
  } catch (error) {
    fill(fault, complaint(error.message));
  }
}

export function settingsMenu(id, settings, fields, available) {
  const values = { ...settings }, fault = h("div");
  function onsubmit(event) {
    event.preventDefault();
    save(id, Object.fromEntries(SETTINGS.map((name) => [name, values[name] ?? null])), fault);
  }
  return menu("Settings", h("form.options", { onsubmit },
    fields.filter(({ name }) => SETTINGS.includes(name)).map((spec) => field(spec, values, available, () => {})),
    (settings.drop || settings.restore) && h("p.hint", {}, "To change the language, form or format is to give up your choice of rows."),
    fault, h("button.primary", {}, "Read again")));
}

// Every row of the file, ticked if it counts as the author's.
export async function chooseRows(id, settings, root, signal) {
  const body = h("div"), fault = h("div"), tally = h("span.hint", { role: "status" }), list = h("ul.rows");
  const dialog = h("dialog", { "aria-label": "Rows", onclose: () => dialog.remove() }, h("h2", {}, "Which rows are the author's?"), body);
  root.appendChild(dialog).showModal();
  const job = await watch(await start({ layer: "rows", texts: [id], options: { drop: null, restore: null } }), body, signal);
  if (job.state !== "done") return body.append(button("Close", () => dialog.close()));
  const [dropped, restored] = [settings.drop, settings.restore].map(numbersIn);
  const rows = (await get(`jobs/${job.id}/view`)).rows.map(([number, kind, ref, text]) =>
    ({ number, kind, ref, text, counts: kind ? restored.has(number) : !dropped.has(number) }));
  const kinds = [...new Set(rows.map(({ kind }) => kind))].filter(Boolean);
  const which = h("select", { "aria-label": "Which rows" }, option("", "Every row"), option("aside", "What is set aside"), kinds.map((kind) => option(kind)));
  const search = h("input", { type: "search", placeholder: "Find words or a citation", "aria-label": "Find rows" });
  let found, limit = SHOWN, last;

  function tick(row, event) {
    const [from, to] = [found.indexOf(row), event.shiftKey && found.includes(last) ? found.indexOf(last) : found.indexOf(row)].sort((a, b) => a - b);
    set(found.slice(from, to + 1), event.target.checked);
    last = row;
  }

  function set(some, counts) {
    for (const row of some) Object.assign(row.box ?? {}, { checked: (row.counts = counts) });
    tally.textContent = `${count(rows.filter((row) => !row.counts).length, "row")} of ${rows.length.toLocaleString("en")} set aside`;
  }

  function draw() {
    const words = fold(search.value.trim());
    found = rows.filter((row) => (!which.value || (which.value === "aside" ? !row.counts : row.kind === which.value)) && (!words || fold(`${row.ref} ${row.text}`).includes(words)));
    fill(list, found.slice(0, limit).map((row) => h("li", {}, h("label", {},
      (row.box = h("input", { type: "checkbox", checked: row.counts, onclick: (event) => tick(row, event) })), h("small", {}, row.kind || row.ref), h("span", {}, row.text)))),
      found.length > limit && h("li", {}, button(`Show more of the other ${(found.length - limit).toLocaleString("en")}`, () => ((limit *= 4), draw()))));
    set([]);
  }

  const changed = (counts) => written(rows.filter((row) => row.counts === counts && Boolean(row.kind) === counts).map(({ number }) => number));
  draw();
  fill(body,
    h("p.hint", {}, "Only the ticked rows count, in every analysis of this text. Shift-click ticks or clears a stretch."),
    h("div.row", { oninput: draw }, which, search, button("Tick these", () => set(found, true), { class: "quiet" }), button("Clear these", () => set(found, false), { class: "quiet" })),
    list, fault,
    h("div.row", {}, tally,
      button("As Varro read it", () => rows.forEach((row) => (row.counts = !row.kind)) || draw(), { class: "quiet" }),
      button("Cancel", () => dialog.close()),
      button("Save", () => save(id, { drop: changed(false), restore: changed(true) }, fault), { class: "primary" })));
}

// Between 3,7-9 and the numbers that it stands for.
const numbersIn = (ranges = "") => new Set(ranges.split(",").flatMap((range) => {
  const [first, last = first] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}));

const written = (numbers) => numbers.map((number, i) => {
  const follows = numbers[i - 1] === number - 1, leads = numbers[i + 1] === number + 1;
  return follows ? (leads ? "" : `-${number}`) : `${i ? "," : ""}${number}`;
}).join("");
