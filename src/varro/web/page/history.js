// Every analysis that has been run.

import { fill, h, inWords, labelOf, remover } from "./dom.js";
import { isActive, jobs, onJobs, remove, watch } from "./jobs.js";
import { link, placeOf } from "./place.js";

export function results(root, _, signal) {
  const list = h("ul.history");
  let shown;

  function entry(job) {
    const when = new Date(job.started * 1000).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const outcome = job.state === "cancelled" ? "Cancelled." : job.error || job.headline.split("\n")[0];
    const status = h("div", {}, h("p", {}, inWords(outcome)));
    if (isActive(job)) watch(job, status, signal);
    return h(`li.${job.state}`, {},
      h("small", {}, h("span.kind", {}, labelOf(job.command)), when),
      h("div", {}, h("a", { href: link(placeOf(job)) }, job.title), status),
      remover(job.title, () => remove(job)));
  }

  function draw() {
    const all = jobs.filter((job) => !job.layer).reverse();
    const key = all.map((job) => job.id + isActive(job)).join();
    if (key !== shown) fill(list, all.length ? all.map(entry) : h("li.hint", {}, "Nothing yet. Each analysis that you run is kept here."));
    shown = key;
  }

  fill(root, h("div.sheet", {}, h("h1", {}, "Results"), list));
  onJobs(draw, signal);
  draw();
}
