// A finished job's report, with its downloads and the command that would give the same.

import { address, get, upload } from "./api.js";
import { showCharts } from "./charts.js";
import { button, fill, h, inWords, menu } from "./dom.js";
import { enliven } from "./page.js";
import { go } from "./place.js";

const FORMATS = { html: "Web page (HTML)", json: "Data (JSON)", text: "Plain text" };
const EXPORTS = { conllu: "CoNLL-U", macrons: "Text with macrons", tei: "TEI", newick: "Tree (Newick)" };
const CITING = ["ref", "start", "end", "where"];

export async function showResult(box, job, links, signal, fresh) {
  const { body, exports, tables, windows } = await get(`jobs/${job.id}/view`);
  if (signal.aborted) return;
  const download = (label, format, part = "") =>
    h("a", { href: address(`jobs/${job.id}/download/${format}`, { part }), download: true }, label);
  const report = h("article.report");
  report.innerHTML = body; // set by the server, which escapes every text in it
  for (const message of report.querySelectorAll(".warnings li, .headline p, .caption p")) fill(message, inWords(message.textContent));

  const citation = (ref) => (links?.has(ref) ? button(ref, () => links.visit(ref), { class: "citation", title: "Go to this line" }) : ref);
  for (const table of report.querySelectorAll(".table")) {
    enliven(table, (cell, column) => (CITING.includes(column) ? h("span", {}, cell.split(/(, | and )/).map(citation)) : cell));
    table.append(h("p.saving", {}, download("CSV", "csv", table.dataset.name)));
  }
  for (const cite of report.querySelectorAll(".passage cite")) fill(cite, citation(cite.textContent));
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
    Object.keys(tables).length > 0 && h("h3", {}, "Tables (CSV)"),
    Object.entries(tables).map(([name, title]) => download(title, "csv", name)));
  fill(box,
    h("div.tools", {}, job.command === "generate" && button("Open as a text", () => adopt(job)), commandMenu(job), downloads),
    report);
  links?.shown(job, box);
  if (fresh && box.getBoundingClientRect().top > innerHeight * 0.7) box.scrollIntoView();
  await showCharts(report, windows, links, signal);
}

function commandMenu({ command_line }) {
  const copy = button("Copy", () => navigator.clipboard.writeText(command_line).then(() => fill(copy, "Copied")));
  return menu("As a command", h("p.hint", {}, "In a terminal, this gives the same result:"), h("code.command", {}, command_line), copy);
}

async function adopt(job) {
  const { tables } = await get(`jobs/${job.id}/download/json`);
  const file = new File([tables.lines.map(({ text }) => text).join("\n")], `Generated after ${job.options.author}.txt`);
  go({ view: "read", text: (await upload("texts", file)).id });
}
