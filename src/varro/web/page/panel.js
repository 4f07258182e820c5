// One command: its form, the progress of its job, and its result.

import { complaint, fill, h } from "./dom.js";
import { field } from "./fields.js";
import { isActive, start, watch } from "./jobs.js";
import { mark, recall, remember } from "./place.js";
import { showResult } from "./result.js";

export const COMMANDS = { // each one's tab, and its button
  analyse: ["Analyse", "Analyse"],
  attribute: ["Attribute", "Attribute"],
  verify: ["Verify", "Verify"],
  surprise: ["Surprise", "Find surprises"],
  scan: ["Scan", "Scan"],
  tag: ["Tag", "Tag"],
  features: ["Features", "Count"],
  explain: ["Explain", "Explain"],
  read: ["As read", "Show what was read"],
  compare: ["Compare", "Compare"],
  classify: ["Classify", "Classify"],
  "train additive": ["Train a network", "Train"],
  generate: ["Generate", "Write"],
};

export function tabs(commands, current, choose) {
  const buttons = commands.map((command) => h("button", { type: "button", onclick: () => pick(command) }, COMMANDS[command][0]));
  function pick(command, first) {
    buttons.forEach((tab, i) => (tab.ariaCurrent = commands[i] === command ? "true" : null));
    if (!first) mark({ command, job: null });
    choose(command, first);
  }
  pick(commands.includes(current) ? current : commands[0], true);
  return h("nav.tabs", { "aria-label": "Analyses" }, buttons);
}

// `order(options)` completes the job. `links` joins the result to a text beside it.
export function panel({ form, key, job, reopened, available, order, fields = form.fields, advice, links, signal }) {
  const kept = (reopened ? job.options : recall(key) ?? job?.options) ?? {};
  const values = Object.fromEntries(fields.filter(({ name }) => name in kept).map(({ name }) => [name, kept[name]]));
  const draw = (specs) => specs.map((spec) => field(spec, values, available, () => remember(key, values)));
  const others = fields.filter(({ group }) => group !== "chief");
  const status = h("div.status"), result = h("div.result");
  const submit = h("button.primary", {}, COMMANDS[form.command][1]);
  let latest = new AbortController();

  async function show(begin) {
    latest.abort();
    const current = AbortSignal.any([signal, (latest = new AbortController()).signal]);
    try {
      submit.ariaDisabled = "true";
      const begun = await begin();
      if (isActive(begun)) fill(result);
      const ending = watch(begun, status, current);
      if (begun !== job) status.scrollIntoView({ block: "nearest" });
      const ended = await ending;
      fill(result);
      submit.ariaDisabled = null;
      if (ended.state === "done") await showResult(result, ended, links, current, begun !== job);
    } catch (error) {
      submit.ariaDisabled = null;
      fill(status, complaint(error.message)).scrollIntoView({ block: "nearest" });
    }
  }

  function onsubmit(event) {
    event.preventDefault();
    if (submit.ariaDisabled) return;
    remember(key, values);
    show(async () => {
      const begun = await start({ command: form.command, ...(await order({ ...values })) });
      mark({ job: null }); // the latest is shown
      return begun;
    });
  }

  if (job) show(() => job);
  return {
    status,
    result,
    form: h("form.options", { onsubmit },
      h("p.about", {}, form.about, " ", advice),
      draw(fields.filter(({ group }) => group === "chief")),
      others.length > 0 && h("details.more", { open: others.some(({ name }) => name in values) }, h("summary", {}, "More options"), draw(others)),
      submit),
  };
}
