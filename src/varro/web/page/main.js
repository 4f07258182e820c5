// Shows the view that the address names.

import { getOnce } from "./api.js";
import { texts } from "./texts.js";
import { complaint, fill, h } from "./dom.js";
import { results } from "./history.js";
import { follow, isActive, jobs, onJobs } from "./jobs.js";
import { library } from "./library.js";
import { here } from "./place.js";
import { read } from "./reading.js";
import { generate, compare } from "./compare.js";

const views = { texts, library, read, compare, generate, results };
const [main, busy, offline] = ["main", "#busy", "#offline"].map((selector) => document.querySelector(selector));
let leaving = new AbortController();

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController()), place = here();
  const view = Object.hasOwn(views, place.view) ? place.view : "texts";
  for (const link of document.querySelectorAll(".masthead nav a"))
    link.ariaCurrent = link.hash === `#${view === "read" ? "texts" : view}` ? "page" : null;
  const root = h(`div.${view}`);
  fill(main, root).focus();
  document.title = "Varro";
  try {
    await views[view](root, place, signal);
  } catch (error) {
    fill(root, h("div.sheet", {}, complaint(error.message)));
    throw error;
  }
}

// An open menu closes on Escape, or on a click elsewhere.
const openMenus = () => document.querySelectorAll(".menu[open]");
addEventListener("click", (event) => openMenus().forEach((menu) => (menu.open = event.composedPath().includes(menu))));
addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? openMenus() : []) {
    menu.open = false;
    menu.firstChild.focus();
  }
});
// A file dropped beside its mark must not replace the page.
for (const type of ["dragover", "drop"])
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());

onJobs(() => {
  const active = jobs.filter((job) => !job.layer && isActive(job)).length;
  Object.assign(busy, { hidden: !active, textContent: `${active} running` });
});
await follow((connected) => (offline.hidden = connected));
addEventListener("hashchange", show);
show();
["forms", "authors"].forEach(getOnce); // while the user looks for a text
