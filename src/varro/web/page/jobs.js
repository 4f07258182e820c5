// Follows all the server's jobs over one connection, and shows how one is getting on.

import { ask, get } from "./api.js";
import { button, complaint, fill, h, labelOf } from "./dom.js";

const feed = new EventTarget();
export let jobs = [];
export const isActive = (job) => job.state === "waiting" || job.state === "running";

export const onJobs = (listener, signal) => feed.addEventListener("change", listener, { signal });

let revision = 0;
async function refresh(query) {
  const latest = await get("jobs", query);
  if (!latest.jobs || latest.revision < revision) return; // nothing new, or overtaken by a later answer
  revision = latest.revision;
  jobs = latest.jobs.sort((a, b) => a.started - b.started);
  feed.dispatchEvent(new Event("change"));
}

// `onConnection` is told why the server cannot be reached, or null when it can.
export async function follow(onConnection) {
  const attempt = (query) => refresh(query).then(() => null, (error) => error.message);
  let fault = await attempt();
  (async () => {
    for (;;) {
      onConnection(fault);
      // A hidden tab does not hold a connection open, since a browser allows only six.
      const wait = fault || document.hidden ? 0 : 1;
      await new Promise((resolve) => setTimeout(resolve, wait ? 30 : 1000));
      fault = await attempt({ after: revision, wait });
    }
  })();
}

async function changing(request) {
  const answer = await request;
  await refresh();
  return answer;
}
export const start = (order) => changing(ask("POST", "jobs", {}, order));
export const download = (texts) => changing(ask("POST", "library", {}, { texts }));
export const cancel = (job) => changing(ask("POST", `jobs/${job.id}/cancel`));

// Whether two sets of options, or any two values, are alike but for order and what is left empty.
export function same(one, other) {
  const ordered = (_, value) => Array.isArray(value) ? value.toSorted()
    : value instanceof Object ? Object.fromEntries(Object.entries(value).sort()) : value ?? undefined;
  return JSON.stringify(one, ordered) === JSON.stringify(other, ordered);
}

// A job's own texts and options, in words.
export function describe({ texts, options }) {
  const name = (id) => String(id).replace(/^(texts|labels|metres|models)\//, "");
  const names = (ids) => ids.map(name).join(", ");
  const words = (value) => value === true ? "yes" : Array.isArray(value) ? names(value)
    : value instanceof Object ? Object.entries(value).map(([id, label]) => `${label} (${name(id)})`).join(", ") : name(value);
  const given = Object.entries(options).map(([option, value]) => `${labelOf(option)}: ${words(value)}`);
  return [...given, names(texts)].filter(Boolean).join(" · ");
}

// Resolves to the job as it ended. Meanwhile `box` shows its progress, and then any fault.
export function watch(job, box, signal) {
  const bar = h("progress", { "aria-label": "Progress" }), words = h("span", { role: "status" });
  if (isActive(job)) fill(box, h("div.working", {}, bar, words, button("Cancel", () => cancel(job))));
  return new Promise((resolve) => {
    const ended = new AbortController();
    function update() {
      const now = jobs.find(({ id }) => id === job.id) ?? { ...job, state: "cancelled" };
      if (isActive(now)) {
        const { description, done, total } = now.progress ?? {};
        words.textContent = now.state === "waiting" ? "Waiting its turn…" : `${description ?? "Working"}…`;
        return total ? (bar.value = done / total) : bar.removeAttribute("value");
      }
      fill(box, now.state === "failed" && complaint(now.error), now.state === "cancelled" && h("p.hint", { role: "status" }, "Cancelled."));
      ended.abort();
      resolve(now);
    }
    if (signal.aborted) return;
    onJobs(update, AbortSignal.any([signal, ended.signal]));
    update();
  });
}
