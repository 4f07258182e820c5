// Opens a passage, and sets it with its layers. A passage that cannot be found gives the whole text.

import { get } from "./api.js";
import { button, complaint, fill, h, inWords } from "./dom.js";
import { download, start, watch } from "./jobs.js";
import { layerBar } from "./layers.js";
import { fillNote } from "./note.js";
import { here, mark, showAgain } from "./place.js";
import { TextPane } from "./text-pane.js";

// Resolves to the text, the passage that is shown, its pane and its links; or to null.
export async function openText(box, { id, passage, collection, corrections, available, authors, reveal, clearPassage, signal }) {
  const status = h("div.opening");
  box.querySelector(":scope > .opening")?.remove();
  box.prepend(status);
  const read = (passage) => start({ layer: "text", texts: [id], options: { passage } }).then(
    (job) => watch(job, status, signal),
    ({ message }) => (fill(status, complaint(message)), { state: "failed", error: message }));
  let job = await read(passage), fault;
  if (job.state === "failed" && passage) [fault, job, passage] = [job.error, await read(), null];
  if (job.state !== "done") {
    fill(box, status).firstChild.append(h("div.row", {}, button("Try again", showAgain), collection && fetchAgain(id, signal)));
    return null;
  }
  const text = await get(`jobs/${job.id}/view`);
  if (signal.aborted) return null;
  available.authors = authors[`${text.language} ${text.form}`];
  const pane = new TextPane(text, { ...job }), links = linker(pane, reveal, corrections, available);
  pane.annotate = (note, line) => fillNote(note, line, pane, corrections, links);
  pane.element.prepend(h("div.notices", {},
    collection && h("div.hint.credit", {}, `Edition: ${collection.credit}. Licence: ${collection.licence}. `, fetchAgain(id, signal)),
    text.warnings.length > 0 && h("ul.warnings", {}, text.warnings.map((warning) => h("li", {}, inWords(warning))))));
  fill(box,
    fault && h("div.opening", {}, complaint(`${fault} The whole text is shown.`, button("Clear the passage", clearPassage))),
    layerBar({ id, passage, text, pane, corrections, available, signal }),
    pane.element);
  return { text, passage, pane, links };
}

// Goes to the line that the address names: where the user was, or a hit of a search.
export function goToPlace({ text, pane }) {
  const { ref, at, words, ...place } = here();
  if (!at) return pane.restore(place);
  mark({ ref: null, at: null, words: null });
  const cited = [...text.refs.keys()].filter((line) => text.refs[line] === ref);
  const exact = [...text.refs.keys()].filter((line) => text.sources[line] === Number(at));
  const lines = !cited.length || cited.includes(exact[0]) ? exact : cited; // rows may have been dropped
  const holding = lines.find((line) => (words ?? "").split(" ").every((word) => text.lines[line].includes(word)));
  if (lines.length) pane.visit(holding ?? lines[0], holding ?? lines.at(-1));
}

// Replaces any file of a work that is damaged.
function fetchAgain(id, signal) {
  const status = h("div");
  const again = async () => (await watch(await download([id]), status, signal)).state === "done" && showAgain();
  return [button("Download again", again, { class: "quiet" }), status];
}

// What a result needs of the text, and the text of a result.
function linker(pane, reveal, corrections, available) {
  const charts = new Set();
  const figuresOf = (line) => [...charts].map((ring) => ring(line)).filter(Boolean);
  return {
    get: (path) => pane.get(path),
    titleOf: (id) => available.everyText.find((text) => text.id === id)?.title,
    linesOf: (ref) => pane.linesOf(ref),
    visit(first, last) {
      reveal("text");
      pane.visit(first, last);
      figuresOf(first);
    },
    onLine(ring, signal) {
      charts.add(ring);
      signal.addEventListener("abort", () => charts.delete(ring));
    },
    figuresOf,
    showFigure(figure) {
      reveal("analysis");
      Object.assign(figure, { tabIndex: -1 }).focus({ preventScroll: true });
      figure.scrollIntoView({ block: "center" });
    },
    staleness: (job) => corrections.staleness(job),
  };
}
