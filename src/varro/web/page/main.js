// Shows the view that the address names.

import { getOnce } from "./api.js";
import { compare } from "./compare.js";
import { button, complaint, fill, h } from "./dom.js";
import { generate } from "./generate.js";
import { results } from "./history.js";
import { follow, isActive, jobs, onJobs } from "./jobs.js";
import { library } from "./library.js";
import { here, showAgain } from "./place.js";
import { read } from "./reading.js";
import { offerSearch, search } from "./search.js";
import { texts } from "./texts.js";

const views = { texts, library, read, search, compare, generate, results };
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
    fill(root, h("div.sheet", {}, complaint(error.message, button("Try again", showAgain))));
    if (error instanceof TypeError) throw error; // a fault of the page's own, not a refusal
  }
}

// A double click is one click, whatever has come under the pointer since. Only toggles take both.
const TOGGLES = ".syllables *, .feet *, th *";
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest(`button:not(${TOGGLES})`)) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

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
offerSearch(main);
await follow((fault) => Object.assign(offline, { hidden: !fault, textContent: fault }));
addEventListener("hashchange", show);
show();
["forms", "authors"].forEach((path) => getOnce(path).catch(() => {})); // while the user looks for a text
