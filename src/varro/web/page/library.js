// The library: find a work, download it, open it.

import { get } from "./api.js";
import { button, complaint, count, fill, h, labelOf, option } from "./dom.js";
import { download, isActive, jobs, watch } from "./jobs.js";
import { link, mark } from "./place.js";

const SHOWN = 150;
const filed = (author) => author.replace(/^Pseudo-(.*)/, "$1 ~"); // just after the man himself

export async function library(root, place, signal) {
  const { collections } = await get("library");
  const search = h("input", { type: "search", value: place.search, placeholder: "Author or title, in English or Latin", "aria-label": "Search the library" });
  const kinds = { all: "All works", latin: "Latin", greek: "Greek", present: "On this computer" };
  const kind = h("select", { "aria-label": "Which works" }, Object.entries(kinds).map((pair) => option(...pair)));
  kind.value = place.kind ?? "all";
  const found = h("div.catalogue"), tally = h("p.hint", { role: "status" });

  function entry(work) {
    const item = h("li"), status = h("div"), source = collections[work.collection];
    const running = jobs.find((job) => job.command === "library" && isActive(job) && job.texts.includes(work.id));
    async function fetchWork(job) {
      try {
        job ??= await download(work.id);
        work.present = (await watch(job, status, signal)).state === "done";
        if (!work.present) return;
        const opened = entry(work);
        item.replaceWith(opened);
        opened.querySelector("a").focus();
      } catch (error) {
        fill(status, complaint(error.message));
      }
    }
    if (running) fetchWork(running);
    const size = work.size > 1e6 ? `${(work.size / 1e6).toFixed(1)} MB` : `${Math.ceil(work.size / 1e3)} kB`;
    return fill(item,
      work.present ? h("a", { href: link({ view: "read", text: work.id }) }, work.title) : h("span", {}, work.title),
      h("small", { title: source?.credit }, source ? `${labelOf(source.name.split("-")[0])} · ${source.licence}` : "Your own"),
      !work.present && button(`Download ${size}`, () => fetchWork(), { "aria-label": `Download ${work.title}, ${size}` }),
      work.doubt && h("p.hint", {}, work.doubt),
      status);
  }

  async function draw() {
    const words = search.value, { works } = await get("library", { search: words.trim() });
    if (words !== search.value || signal.aborted) return;
    const wanted = (work) => kind.value === "all" || kind.value === work.language || (kind.value === "present" && work.present);
    const matches = works.filter(wanted);
    const authors = [...Map.groupBy(matches, (work) => work.author)].sort(([a], [b]) => filed(a).localeCompare(filed(b)));
    // A long list is an index of authors, each of whom opens to show his works.
    const open = matches.length <= SHOWN;
    fill(found, authors.map(([author, his]) => {
      const list = h("ul"), ontoggle = () => list.firstChild || fill(list, his.map(entry));
      return h("details", { open, ontoggle }, h("summary", {}, author, " ", h("small", {}, `${his.length}`)), list);
    }));
    found.classList.toggle("index", !open);
    tally.textContent = matches.length ? `${count(matches.length, "work")} by ${count(authors.length, "author")}.` : "No work matches.";
    mark({ search: search.value || null, kind: kind.value });
  }

  fill(root, h("div.sheet", {},
    h("h1", {}, "The library"),
    h("p.lede", {}, "Each work is downloaded once from its collection, under the licence shown beside it."),
    h("div.row", { oninput: draw }, search, kind),
    tally, found));
  search.focus();
  await draw();
}
