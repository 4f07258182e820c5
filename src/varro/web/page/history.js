// Every analysis that has been run.

import { count, fill, h, inWords, labelOf } from "./dom.js";
import { describe, isActive, jobs, onJobs, watch } from "./jobs.js";
import { fold } from "./page.js";
import { link, mark, placeOf } from "./place.js";
import { remover } from "./removal.js";

export function results(root, place, signal) {
  const search = h("input", { type: "search", value: place.search, placeholder: "A text, an author, a passage or an analysis", "aria-label": "Search the results" });
  const unfinished = h("input", { type: "checkbox" }), tally = h("span"), list = h("ul.history");
  const watched = new Set(); // these stay in the list however they end
  let shown;

  function entry(job) {
    const when = new Date(job.started * 1000).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const outcome = job.state === "cancelled" ? "Cancelled." : job.error || job.headline.split("\n")[0];
    const status = h("div", {}, h("p", {}, inWords(outcome)));
    if (isActive(job)) watched.add(job.id), watch(job, status, signal);
    return h(`li.${job.state}`, {},
      h("small", {}, h("span.kind", {}, labelOf(job.command)), when),
      h("div", {}, h("a", { href: link(placeOf(job)) }, job.title), h("small.asked", {}, describe(job)), status),
      remover(job.title, `jobs/${job.id}`));
  }

  function draw() {
    const all = jobs.filter((job) => !job.layer && job.command !== "library").reverse(), words = fold(search.value).split(/\s+/);
    const ended = all.filter((job) => job.state !== "done" && !isActive(job) && !watched.has(job.id));
    const found = all.filter((job) => {
      const about = fold([labelOf(job.command), job.title, describe(job), job.headline].join(" "));
      return (unfinished.checked || !ended.includes(job)) && words.every((word) => about.includes(word));
    });
    fill(tally, `Show ${count(ended.length, "run")} that gave no result`).parentNode.hidden = !ended.length;
    const key = search.value + found.map((job) => job.id + isActive(job)).join();
    const none = search.value ? "No result matches." : "Nothing yet. Each analysis that you run is kept here.";
    if (key !== shown) fill(list, found.length ? found.map(entry) : h("li.hint", {}, none));
    shown = key;
  }

  const oninput = () => (mark({ search: search.value || null }), draw());
  fill(root, h("div.sheet", {}, h("h1", {}, "Results"), h("div.row", { oninput }, search, h("label.hint", {}, unfinished, tally)), list));
  onJobs(draw, signal);
  draw();
}
