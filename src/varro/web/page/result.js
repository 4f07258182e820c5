// A finished job's report, with its downloads and the command that would give the same.

import { address, get, upload } from "./api.js";
import { showCharts } from "./charts.js";
import { button, fill, h, inWords, menu } from "./dom.js";
import { describe, start } from "./jobs.js";
import { activateTable } from "./page.js";
import { go, here, linkToSource } from "./place.js";

const FORMATS = { html: "Web page (HTML)", xlsx: "Every table (Excel)", json: "Data (JSON)", text: "Plain text" };
const EXPORTS = { conllu: "CoNLL-U", macrons: "Text with macrons", tei: "TEI", newick: "Tree (Newick)" };
const CITING = ["ref", "start", "end"], LISTING_CITATIONS = ["where", "twins"];
const filters = new Map(); // for a job that lists a figure's words, the text that the figure was of

// `links` joins the result to the text beside it. With `reveal`, it is brought into sight.
export async function showResult(box, job, { links, signal, reveal }) {
  const { body, exports, tables, targets } = await (links?.get ?? get)(`jobs/${job.id}/view`);
  if (signal.aborted) return;
  const download = (label, format, part = "") =>
    h("a", { href: address(`jobs/${job.id}/download/${format}`, { part }), download: true }, label);
  const report = h("article.report");
  report.innerHTML = body; // set by the server, which escapes every text in it
  for (const message of report.querySelectorAll(".warnings li, .headline p, .caption p, section > p")) fill(message, inWords(message.textContent));
  report.querySelector("h1").after(h("p.asked", {}, describe(job)));

  function citation(ref, target) {
    if (!target) return ref;
    if (target.text) return h("a", { href: linkToSource(target), title: "Open the text here" }, ref);
    return button(ref, () => links.visit(...target), { class: "citation", title: "Go to this line" });
  }
  for (const table of report.querySelectorAll(".table")) {
    const { name } = table.dataset, filter = table.querySelector("input");
    if (name === "occurrences" && filter) filter.value = filters.get(job.id) ?? "";
    activateTable(table, (cell, column, row, heading) => {
      if (job.command === "features" && name === "by_feature" && cell) return opener(job, cell, heading, column !== "feature" && column);
      if (job.command === "features" && name === "features" && cell && column !== "text") return opener(job, cell, column, heading);
      if (LISTING_CITATIONS.includes(column)) return h("span", {}, cell.split(/(, | and )/).map((ref) => citation(ref, links?.linesOf(ref))));
      return CITING.includes(column) ? citation(cell, targets.tables[name]?.[row]) : cell;
    });
    table.append(h("p.saving", {}, download("Excel", "xlsx", name), download("CSV", "csv", name)));
  }
  report.querySelectorAll(".passage").forEach((passage, i) =>
    passage.querySelectorAll("cite").forEach((cite, line) => fill(cite, citation(cite.textContent, targets.passages[i][line]))));
  for (const figure of report.querySelectorAll("figure"))
    figure.after(h("p.saving", {}, ["svg", "png", "pdf"].map((format) => download(format.toUpperCase(), format, figure.dataset.name))));
  for (const anchor of report.querySelectorAll("nav a"))
    anchor.addEventListener("click", (event) => {
      event.preventDefault(); // the address says which view this is
      const section = report.querySelector(anchor.hash);
      Object.assign(section, { tabIndex: -1 }).focus({ preventScroll: true });
      section.scrollIntoView();
    });

  const downloads = menu("Download",
    h("h3", {}, "The report"),
    Object.entries(FORMATS).map(([format, label]) => download(label, format)),
    exports.map((format) => download(EXPORTS[format] ?? format, format)),
    Object.keys(tables).length > 0 && h("h3", {}, "Tables"),
    Object.entries(tables).map(([name, title]) => h("div.row", {}, h("span", {}, title), download("Excel", "xlsx", name), download("CSV", "csv", name))));
  fill(box,
    links?.staleness(job),
    h("div.tools", {}, job.command === "generate" && button("Open as a text", () => adopt(job)), commandMenu(job), downloads),
    report);
  if (reveal && box.getBoundingClientRect().top > innerHeight * 0.6) box.scrollIntoView();
  await showCharts(report, targets.charts, links, signal);
}

// A figure in a table of features, which leads to the words that were counted for it.
function opener({ command, texts, options }, label, feature, text) {
  async function open() {
    const listing = await start({ command, texts, options: { ...options, list: feature } });
    if (text && texts.length > 1) filters.set(listing.id, text.replace(/ #\d+$/, ""));
    go({ ...here(), passage: options.passage, job: listing.id });
  }
  return button(label, open, { class: "citation", title: `List what was counted as ${feature}` });
}

function commandMenu({ command_line, with_settings }) {
  const copy = button("Copy", () => navigator.clipboard.writeText(command_line).then(() => fill(copy, "Copied")));
  const caveat = with_settings.length > 0 && `, except that it does not use the Settings and Rows of ${describe({ texts: with_settings, options: {} })}`;
  return menu("As a command", h("p.hint", {}, "In a terminal, this gives the same result", caveat, ":"), h("code.command", {}, command_line), copy);
}

async function adopt(job) {
  const { tables } = await get(`jobs/${job.id}/download/json`);
  const file = new File([tables.lines.map(({ text }) => text).join("\n")], `Generated after ${job.options.author}.txt`);
  go({ view: "read", text: (await upload("texts", file)).id });
}
