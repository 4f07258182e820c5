// Follows all the server's jobs over one connection, and shows how one is getting on.

import { ask, get } from "./api.js";
import { button, complaint, fill, h } from "./dom.js";

const feed = new EventTarget();
export let jobs = [];
export const isActive = (job) => job.state === "waiting" || job.state === "running";

export const onJobs = (listener, signal) => feed.addEventListener("change", listener, { signal });

let revision = 0;
async function refresh(query) {
  const latest = await get("jobs", query);
  if (!latest.jobs || latest.revision < revision) return; // nothing new, or overtaken by a later answer
  ({ jobs, revision } = latest);
  feed.dispatchEvent(new Event("change"));
}

export async function follow(onConnection) {
  await refresh();
  (async () => {
    for (let connected = true; ; onConnection(connected)) {
      // A hidden tab does not hold a connection open, since a browser allows only six.
      const wait = connected && !document.hidden ? 1 : 0;
      connected = await refresh({ after: revision, wait }).then(() => true, () => false);
      await new Promise((resolve) => setTimeout(resolve, wait ? 30 : 1000));
    }
  })();
}

async function changing(request) {
  const answer = await request;
  await refresh();
  return answer;
}
export const start = (order) => changing(ask("POST", "jobs", {}, order));
export const download = (work) => changing(ask("POST", "library", {}, { texts: [work] }));
export const cancel = (job) => changing(ask("POST", `jobs/${job.id}/cancel`));
export const remove = (job) => changing(ask("DELETE", `jobs/${job.id}`));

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
