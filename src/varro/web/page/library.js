// The library: find a work, download it, open it.

import { get } from "./api.js";
import { button, complaint, count, fill, h, labelOf, option } from "./dom.js";
import { download, isActive, jobs, watch } from "./jobs.js";
import { fold } from "./page.js";
import { link, mark } from "./place.js";

const SHOWN = 150;

export async function library(root, place, signal) {
  const { works, collections } = await get("library");
  const search = h("input", { type: "search", value: place.search, placeholder: "Author or title, in English or Latin", "aria-label": "Search the library" });
  const kinds = { all: "All works", latin: "Latin", greek: "Greek", present: "On this computer" };
  const kind = h("select", { "aria-label": "Which works" }, Object.entries(kinds).map((pair) => option(...pair)));
  kind.value = place.kind ?? "all";
  const found = h("div.catalogue"), tally = h("p.hint", { role: "status" });
  const keys = new Map(works.map((work) => [work, fold([work.id, work.author, work.title, ...work.other_titles].join(" "))]));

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

  function draw() {
    const words = fold(search.value).split(/[\s,]+/);
    const wanted = (work) => kind.value === "all" || kind.value === work.language || (kind.value === "present" && work.present);
    const matches = works.filter((work) => wanted(work) && words.every((word) => keys.get(work).includes(word)));
    const authors = [...Map.groupBy(matches, (work) => work.author)];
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
    h("p.lede", {}, "Each work is downloaded once from its publisher, under the licence shown beside it."),
    h("div.row", { oninput: draw }, search, kind),
    tally, found));
  draw();
  search.focus();
}
