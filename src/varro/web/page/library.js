// The library: find a work, download it, open it.

import { get } from "./api.js";
import { button, complaint, count, fill, h, option } from "./dom.js";
import { download, isActive, jobs, watch } from "./jobs.js";
import { link, mark } from "./place.js";

const SHOWN = 150;
const filed = (author) => author.replace(/^Pseudo-(.*)/, "$1 ~"); // just after the man himself

function sizeOf(works) {
  const size = works.reduce((sum, work) => sum + work.size, 0);
  return size > 1e6 ? `${(size / 1e6).toFixed(1)} MB` : `${Math.ceil(size / 1e3)} kB`;
}

export async function library(root, place, signal) {
  const search = h("input", { type: "search", value: place.search, placeholder: "Author or title, in English or Latin", "aria-label": "Search the library" });
  const kinds = { all: "All works", latin: "Latin", greek: "Greek", present: "On this computer" };
  const kind = h("select", { "aria-label": "Which works" }, Object.entries(kinds).map((pair) => option(...pair)));
  kind.value = place.kind ?? "all";
  const found = h("div.catalogue"), tally = h("p.hint", { role: "status" });
  let collections;

  // Shows the download in `status`, and then the works as ready to open.
  async function fetchWorks(works, status, running) {
    try {
      const job = await watch(running ?? (await download(works.map(({ id }) => id))), status, signal);
      if (job.state !== "done") return;
      for (const work of works) work.item.replaceWith(entry(Object.assign(work, { present: true })));
      works[0].item.querySelector("a").focus();
    } catch (error) {
      fill(status, complaint(error.message));
    }
  }

  function entry(work) {
    const status = h("div"), source = collections[work.collection];
    const running = jobs.find((job) => job.command === "library" && isActive(job) && job.texts.includes(work.id));
    if (running && !work.present) fetchWorks([work], status, running);
    return (work.item = h("li", {},
      work.present ? h("a", { href: link({ view: "read", text: work.id }) }, work.title) : h("span", {}, work.title),
      h("small", { title: source?.credit }, source ? `${source.name} · ${source.licence}` : "Your own"),
      !work.present && button(`Download ${sizeOf([work])}`, () => fetchWorks([work], status), { "aria-label": `Download ${work.title}, ${sizeOf([work])}` }),
      work.doubt && h("p.hint", {}, work.doubt),
      status));
  }

  function everything(works) {
    const absent = works.filter((work) => !work.present), status = h("div");
    const fetchAll = async () => (await fetchWorks(absent, status), (item.hidden = absent.every((work) => work.present)));
    const item = h("li.all", {}, button(`Download all ${absent.length}, ${sizeOf(absent)}`, fetchAll), status);
    return absent.length > 1 && item;
  }

  async function draw() {
    const words = search.value, listed = await get("library", { search: words.trim() });
    if (words !== search.value || signal.aborted) return;
    collections = listed.collections;
    const wanted = (work) => kind.value === "all" || kind.value === work.language || (kind.value === "present" && work.present);
    const matches = listed.works.filter(wanted);
    const authors = [...Map.groupBy(matches, (work) => work.author)].sort(([a], [b]) => filed(a).localeCompare(filed(b)));
    // A long list is an index of authors, each of whom opens to show his works.
    const open = matches.length <= SHOWN;
    fill(found, authors.map(([author, his]) => {
      const list = h("ul"), ontoggle = () => list.firstChild || fill(list, his.map(entry), everything(his));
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
