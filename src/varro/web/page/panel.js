// One command: its form, the progress of its job, and its result.

import { complaint, fill, h } from "./dom.js";
import { field } from "./fields.js";
import { isActive, jobs, same, start, watch } from "./jobs.js";
import { advance, here, mark, recall, remember } from "./place.js";
import { showResult } from "./result.js";

export const COMMANDS = { // each one's tab, and its button
  analyse: ["Analyse", "Analyse"],
  attribute: ["Attribute", "Attribute"],
  verify: ["Verify", "Verify"],
  hands: ["Hands", "Count the hands"],
  surprise: ["Surprise", "Find surprises"],
  scan: ["Scan", "Scan"],
  rhythm: ["Rhythm", "Count the endings"],
  echoes: ["Echoes", "Find echoes"],
  tag: ["Tag", "Tag"],
  features: ["Features", "Count"],
  explain: ["Explain", "Explain"],
  read: ["As read", "Show what was read"],
  compare: ["Compare", "Compare"],
  classify: ["Classify", "Classify"],
  "train additive": ["Train a network", "Train"],
  search: ["Search", "Search"],
  generate: ["Generate", "Write"],
  fill: ["Fill a gap", "Suggest words"],
};

export function tabs(commands, choose) {
  const buttons = commands.map((command) =>
    h("button", { type: "button", onclick: () => (advance({ job: null }), pick(command)) }, COMMANDS[command][0]));
  let leaving = new AbortController();
  function pick(command) {
    leaving.abort();
    buttons.forEach((tab, i) => (tab.ariaCurrent = commands[i] === command ? "true" : null));
    mark({ command });
    choose(command, (leaving = new AbortController()).signal);
  }
  pick(commands.includes(here().command) ? here().command : commands[0]);
  return h("nav.tabs", { "aria-label": "Analyses" }, buttons);
}

// Fields that count only with certain values of another. Otherwise they are neither shown nor sent.
const APPLIES = {
  against: ({ view }) => view === "rolling" || view === "zeta",
  step: ({ view }) => view === "rolling",
};
const applies = (name, values) => APPLIES[name]?.(values) ?? true;

// The address names the job that is shown, and the form opens with that job's options. Once the
// form says anything else the address names none, and what has been filled in is kept under `key`.
// `order(options)` adds the texts. `linksFor(job)` joins a result to a text beside it.
export function panel({ form, key, available, order, fields = form.fields, advice, linksFor, isCurrent = () => true, signal }) {
  const own = (options) => Object.fromEntries(Object.entries(options).filter(([name, value]) =>
    fields.some((spec) => spec.name === name) && applies(name, options) && value?.constructor !== Object));
  const gives = (options, { texts, options: used }) => same({ texts: [], ...order(own(options)) }, { texts, options: used });
  const named = here().job, filled = recall(key);
  let job = jobs.findLast((each) => !each.layer && each.command === form.command && (named ? each.id === named : isCurrent(each) && gives(filled ?? each.options, each)));
  const values = own(job?.options ?? filled ?? {});

  const status = h("div.status", {}, named && !job && h("p.hint", {}, "That result has been removed.")), result = h("div.result");
  const outdated = h("p.stale", { role: "status" }, "This result was made with other texts or options than are now chosen. Its own are under its title.");
  const submit = h("button.primary", {}, COMMANDS[form.command][1]);
  const drawn = new Map(fields.map((spec) => [spec, field(spec, values, available, changed)]));
  const [chief, others] = [true, false].map((wanted) => fields.filter(({ group }) => (group === "chief") === wanted));
  let latest = new AbortController();

  function check() {
    drawn.forEach((element, { name }) => (element.hidden = !applies(name, values)));
    outdated.hidden = !job || gives(values, job);
  }

  function changed() {
    remember(key, values);
    check();
    if (!outdated.hidden && here().job) advance({ job: null });
  }

  async function show(reveal) {
    latest.abort();
    const current = AbortSignal.any([signal, (latest = new AbortController()).signal]);
    try {
      if (isActive(job) || reveal) fill(result);
      const ending = watch(job, status, current);
      if (reveal) status.scrollIntoView({ block: "nearest" });
      job = await ending;
      if (job.state === "done") await showResult(result, job, { links: await linksFor?.(job), signal: current, reveal });
    } catch (error) {
      fill(status, complaint(error.message));
    }
  }

  async function onsubmit(event) {
    event.preventDefault();
    remember(key, values);
    try {
      job = await start({ command: form.command, ...order(own(values)) });
    } catch (error) {
      return fill(status, complaint(error.message)).scrollIntoView({ block: "nearest" });
    }
    if (signal.aborted) return;
    mark({ job: job.id });
    check();
    show(true);
  }

  check();
  if (job) mark({ job: job.id }), show(Boolean(named));
  return {
    changed,
    showAgain: () => job && show(),
    outcome: [status, outdated, result],
    form: h("form.options", { onsubmit },
      h("p.about", {}, form.about, " ", advice),
      chief.map((spec) => drawn.get(spec)),
      others.length > 0 && h("details.more", { open: others.some(({ name }) => name in values) }, h("summary", {}, "More options"), others.map((spec) => drawn.get(spec))),
      submit),
  };
}

// The view of a command that has no text beside it.
export const twoColumns = (controls, outcome) =>
  h("div.two-columns", {}, h("section.controls", {}, controls), h("div.outcome", {}, outcome));
