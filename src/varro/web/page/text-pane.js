// The text. Every line of even an epic is in the page, so that the browser can search it; but only
// the chunks near the eye are set with their marks, so that an epic scrolls as an epigram does.

import { ask, get } from "./api.js";
import { button, fill, h } from "./dom.js";
import { jobs } from "./jobs.js";
import { mark } from "./place.js";

const LINES_A_CHUNK = { verse: 12, prose: 6 }, CHUNKS_A_GROUP = 12; // the browser skips either if it is out of sight
const BEHIND = 4, AHEAD = 12; // the chunks that are near
const MOST_SET = 100; // chunks
const LINES_A_PART = 30_000; // a longer text is shown a part at a time
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 12, PageUp: -12, End: Infinity, Home: -Infinity };

// A line is a verse or a sentence, and is known by its position in `text`.
export class TextPane {
  layers; // the job of each that is ready, and of the text itself
  about = {}; // and what it says of itself
  annotate; // fills a line's note
  #top = 0; // the first line in view
  #near = [];
  #set = new Map(); // each chunk that has marks, and from which layers; the stalest first
  #first; // of the part that is shown
  #current;
  #open;
  #parts = h("div.row.hint");

  constructor(text, job) {
    Object.assign(this, { text, layers: { text: job } });
    const lang = text.language === "greek" ? "grc" : "la";
    this.passage = h(`div.passage.${text.form}`, { lang, onclick: (event) => this.#click(event), onkeydown: (event) => this.#key(event) });
    this.passage.style.setProperty("--digits", text.refs.reduce((most, ref) => Math.max(most, ref.length), 3));
    this.passage.style.setProperty("--chunks", CHUNKS_A_GROUP);
    this.element = h("div.text-pane", { onscroll: () => this.#scrolled() }, this.#parts, this.passage);
    this.#turnTo(0);
  }

  get query() {
    return Object.values(this.layers).map(({ id }) => id).join();
  }

  // Asks the server about this text. It keeps only so many layers, so any that are gone are made again.
  async get(path, query) {
    const attempt = () => get(path, { layers: this.query, ...query });
    return attempt().catch(async () => {
      for (const job of Object.values(this.layers).filter(({ id }) => !jobs.some((kept) => kept.id === id)))
        job.id = (await ask("POST", "jobs", { wait: 600 }, job)).id;
      return attempt();
    });
  }

  // The first and last lines of the verse or section that is cited, or else of the book.
  linesOf(ref) {
    const { refs, form } = this.text, exact = refs.indexOf(ref);
    const first = exact < 0 ? refs.findIndex((other) => other.startsWith(`${ref}.`)) : exact;
    let last = first;
    while (form === "prose" && refs[last + 1] === ref) last++;
    return first < 0 ? null : [first, last];
  }

  // Switches a layer on or, without a job, off.
  setLayer(name, job, about) {
    const offset = () => (this.#top ? this.lines[this.#top].getBoundingClientRect().top : 0), before = offset();
    if (job) [this.layers[name], this.about[name]] = [{ ...job }, about];
    else delete this.layers[name];
    this.passage.classList.toggle(`with-${name}`, Boolean(job));
    this.element.scrollTop += offset() - before;
    this.#near.forEach((chunk) => this.#setChunk(chunk));
    if (this.chunks.length <= MOST_SET) this.setAll();
    if (this.#open) this.#showNote(this.#open.line);
  }

  async setAll() {
    const { query } = this;
    for (const chunk of this.chunks) if (query === this.query && this.element.isConnected) await this.#setChunk(chunk);
  }

  visit(first, last = first) {
    this.#turnTo(first);
    this.passage.querySelectorAll(".visited").forEach((line) => line.classList.remove("visited"));
    this.lines.slice(first, last + 1).forEach((line) => line.classList.add("visited"));
    first === last ? this.#showNote(first) : this.closeNote();
    this.#focus(first, { preventScroll: true });
    this.lines[first].scrollIntoView({ block: "start" });
  }

  restore({ top, line }) {
    if (this.text.lines[top ?? line] !== undefined) this.#turnTo(top ?? line);
    if (this.lines[line]) this.#showNote(Number(line));
    if (!(top > 0 && this.lines[top])) return;
    this.#focus(Number(top), { preventScroll: true }); // or Firefox lays out nothing to scroll to
    this.lines[top].scrollIntoView();
  }

  closeNote() {
    if (!this.#open) return;
    const { line, note } = this.#open;
    if (note.contains(document.activeElement)) this.#focus(line);
    note.remove();
    this.lines[line].ariaExpanded = "false";
    this.#open = null;
    mark({ line: null });
  }

  // Shows the part that holds a line.
  #turnTo(line) {
    const total = this.text.lines.length, first = line - (line % LINES_A_PART), past = Math.min(first + LINES_A_PART, total);
    if (first === this.#first) return;
    this.closeNote();
    this.#set.clear();
    this.#first = this.#top = this.#current = first;
    this.lines = [];
    for (let each = first; each < past; each++) this.lines[each] = this.#plain(each);
    this.lines[first].tabIndex = 0;
    this.chunks = gather(this.lines.slice(first), LINES_A_CHUNK[this.text.form], first);
    this.groups = gather(this.chunks, CHUNKS_A_GROUP, 0);
    fill(this.passage, this.groups);
    fill(this.#parts, total > LINES_A_PART && [
      `This long text is shown in parts: here ${this.text.refs[first]} to ${this.text.refs[past - 1]}. Analyses use it all.`,
      first > 0 && button("Earlier part", () => this.visit(first - 1)),
      past < total && button("Later part", () => this.visit(past))]);
    this.#approach();
  }

  #plain(line) {
    const { refs, lines, form } = this.text, number = (ref) => Number(ref?.split(".").at(-1));
    const element = document.createElement("p"), follows = number(refs[line]) === number(refs[line - 1]) + 1;
    for (const [tag, content] of [["cite", refs[line]], ["span", lines[line]], ["small", ""]])
      element.appendChild(document.createElement(tag)).textContent = content;
    // As in print, a verse shows its number if it is a fifth, or out of sequence.
    if (form === "verse" && follows && number(refs[line]) % 5) element.className = "unnumbered";
    if (form === "verse" && line && number(refs[line]) === 1) element.className = "opening";
    if (form === "prose" && refs[line] === refs[line - 1]) element.className = "unnumbered";
    return Object.assign(element, { line, role: "button", ariaExpanded: "false" });
  }

  #noting;

  #scrolled() {
    const { top } = this.element.getBoundingClientRect();
    const inView = (elements) => elements.find((element) => element.getBoundingClientRect().bottom > top) ?? elements.at(-1);
    const chunk = inView([...inView(this.groups).children]);
    this.#top = inView(this.lines.slice(chunk.first, chunk.past)).line;
    this.#approach();
    clearTimeout(this.#noting);
    this.#noting = setTimeout(() => this.element.isConnected && mark({ top: this.#top || null }), 300);
  }

  #approach() {
    const at = Math.floor((this.#top - this.#first) / LINES_A_CHUNK[this.text.form]);
    if (this.#near[0] === this.chunks[at]) return;
    this.#near = [...this.chunks.slice(at, at + AHEAD), ...this.chunks.slice(Math.max(at - BEHIND, 0), at).reverse()];
    this.#near.forEach((chunk) => this.#setChunk(chunk));
    for (const chunk of this.#set.keys()) {
      if (this.#set.size <= MOST_SET) break;
      if (this.#near.includes(chunk)) continue;
      this.#set.delete(chunk);
      for (const { line, children: [, words, margin] } of this.lines.slice(chunk.first, chunk.past)) {
        words.textContent = this.text.lines[line];
        fill(margin);
      }
    }
  }

  #queue = Promise.resolve(); // one at a time, so that chunks scrolled past are never fetched

  #setChunk(chunk) {
    const wanted = this.#near.includes(chunk);
    return (this.#queue = this.#queue.then(async () => {
      const { query } = this;
      if ((this.#set.get(chunk) ?? this.layers.text.id) === query || (wanted && !this.#near.includes(chunk))) return;
      const set = await this.get("leaf", { start: chunk.first, stop: chunk.past }).catch(() => null);
      if (!set || query !== this.query || !this.passage.contains(chunk)) return;
      set.forEach(({ text, margin, metre }, i) => {
        const line = this.lines[chunk.first + i];
        [line.children[1].innerHTML, line.children[2].innerHTML] = [text, margin]; // escaped by the server
        line.dataset.metre = metre;
      });
      this.#set.delete(chunk);
      this.#set.set(chunk, query);
    }));
  }

  async #showNote(line) {
    if (this.#open?.line !== line) {
      this.closeNote();
      this.#open = { line, note: h("div.note", { lang: "en", role: "region", "aria-label": `About ${this.text.refs[line]}` }) };
      this.lines[line].after(this.#open.note);
      this.lines[line].ariaExpanded = "true";
      mark({ line });
    }
    const { note } = this.#open, focused = note.contains(document.activeElement), fresh = !note.firstChild;
    await this.annotate(note, line);
    if (focused && document.activeElement === document.body && note.isConnected) this.#focus(line, { preventScroll: true });
    if (fresh && document.activeElement === this.lines[line] && note.offsetHeight < this.element.clientHeight / 1.3)
      note.scrollIntoView({ block: "nearest" });
  }

  #toggle(line) {
    this.#focus(line, { preventScroll: true });
    this.#open?.line === line ? this.closeNote() : this.#showNote(line);
  }

  #focus(line, options) {
    this.lines[this.#current].removeAttribute("tabindex");
    Object.assign(this.lines[(this.#current = line)], { tabIndex: 0 }).focus(options);
  }

  #click({ target }) {
    const line = target.closest("p")?.line;
    if (line !== undefined && getSelection().isCollapsed) this.#toggle(line);
  }

  #key(event) {
    const { key, target: { line } } = event;
    if (key === "Escape") return this.closeNote();
    if (line === undefined || !(key in STEPS || key === "Enter" || key === " ")) return;
    event.preventDefault();
    if (key in STEPS) this.#focus(Math.max(this.#first, Math.min(line + STEPS[key], this.lines.length - 1)));
    else this.#toggle(line);
  }
}

// Wraps each `size` elements in one, which knows where they stand among them all.
function gather(elements, size, start) {
  return Array.from({ length: Math.ceil(elements.length / size) }, (_, i) =>
    Object.assign(h("div", {}, elements.slice(i * size, (i + 1) * size)), { first: start + i * size, past: start + Math.min((i + 1) * size, elements.length) }));
}
