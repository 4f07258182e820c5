// The first view: paste a text, drop files, or return to a text.

import { ask, get, upload } from "./api.js";
import { button, complaint, filePicker, fill, h, remover } from "./dom.js";
import { openDraft, saveDraft } from "./draft.js";
import { jobs, start, watch } from "./jobs.js";
import { go, link, narrow } from "./place.js";

export async function desk(root, _, signal) {
  const draft = await openDraft();
  const words = h("textarea", { id: "words", rows: 11, spellcheck: "false", placeholder: "Arma virumque cano, Troiae qui primus ab oris…" }, draft.text);
  const title = h("input", { value: draft.title, placeholder: "Title (optional)", "aria-label": "Title" });
  const news = h("div"), shelf = h("aside.shelf");
  const oninput = () => saveDraft({ text: words.value, title: title.value });

  // Keeps a file if Varro can read it, and otherwise says why not.
  async function admit(file) {
    const status = news.appendChild(h("div"));
    try {
      const { id, new: added } = await upload("texts", file);
      const reading = await watch(await start({ layer: "text", texts: [id] }), status, signal);
      if (reading.state === "done") return id;
      if (added) await ask("DELETE", "files/texts", { id });
      const keep = async () => go({ view: "read", text: (await upload("texts", file)).id });
      if (reading.error) fill(status, complaint(reading.error, reading.error.includes("--") && button("Keep it, and set that", keep)));
    } catch (error) {
      fill(status, complaint(error.message));
    }
  }

  async function paste(command) {
    fill(news);
    if (!words.value.trim()) return fill(news, complaint("Paste or type a text first."));
    const opening = words.value.match(/\p{L}[\p{L}\p{M}]*/gu)?.slice(0, 4).join(" ");
    const text = await admit(new File([words.value], `${title.value.trim() || opening || "text"}.txt`));
    if (!text) return;
    saveDraft({});
    if (command) await start({ command, texts: [text] });
    go({ view: "read", text, panes: command && narrow.matches ? "analysis" : null });
  }

  async function bring(files) {
    fill(news);
    const kept = [];
    for (const file of files) kept.push(await admit(file));
    if (kept.length === 1 && kept[0]) go({ view: "read", text: kept[0] });
    else await list(shelf);
  }

  const onsubmit = (event) => (event.preventDefault(), paste("analyse"));
  fill(root, h("div.sheet", {},
    h("h1", {}, "Whose style is it?"),
    h("p.lede", {}, "Bring a Latin or Greek text. Varro says whose style it is, how surely and why, and which lines are strange."),
    h("div.columns", {},
      h("form.blotter", { onsubmit, oninput },
        h("label", { for: "words" }, h("h2", {}, "Paste a text")),
        words,
        h("div.row", {}, title, button("Just read it", () => paste()), h("button.primary", {}, "Analyse")),
        news,
        h("div.dropping", {},
          h("p", {}, "Or drop files anywhere on this page", h("small", {}, "Plain text, Word, TEI, Tesserae, Pedecerto or CoNLL-U")),
          filePicker("Choose files", bring, { multiple: true }))),
      shelf),
    h("p.hint.colophon", {}, "Your texts stay on this computer.")));

  const dragging = (over) => root.classList.toggle("dragging", over);
  addEventListener("dragover", (event) => dragging(event.dataTransfer.types.includes("Files")), { signal });
  addEventListener("dragleave", () => dragging(false), { signal });
  addEventListener("drop", ({ dataTransfer: { files } }) => (dragging(false), files.length && bring([...files])), { signal });
  await list(shelf);
}

async function list(shelf) {
  const { texts } = await get("files");
  const opened = jobs.filter((job) => job.layer === "text" && job.state === "done" && !job.texts[0].startsWith("texts/"));
  const works = new Map(opened.reverse().map((job) => [job.texts[0], job]));
  const entry = (text, title, ...rest) => h("li", {}, h("a", { href: link({ view: "read", text }) }, title), rest);
  const removing = (id) => async () => (await ask("DELETE", "files/texts", { id }), list(shelf));
  fill(shelf,
    h("h2", {}, "Your texts"),
    texts.length
      ? h("ul.entries", {}, texts.map(({ id, title, name }) => entry(id, title, remover(name, removing(id)))))
      : h("p.hint", {}, "What you paste or drop is kept here."),
    h("h2", {}, "The library"),
    works.size > 0 && h("ul.entries", {}, [...works].slice(0, 6).map(([id, job]) => entry(id, job.title))),
    h("p", {}, h("a", { href: "#library" }, "Find a Latin or Greek work →")));
}
