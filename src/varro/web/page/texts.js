// The first view: paste a text, drop files, or return to a text.

import { ask, get, upload } from "./api.js";
import { button, complaint, filePicker, fill, h } from "./dom.js";
import { openDraft, saveDraft } from "./draft.js";
import { jobs, start, watch } from "./jobs.js";
import { go, link } from "./place.js";
import { removals, remover } from "./removal.js";

export async function texts(root, _, signal) {
  const draft = await openDraft();
  const words = h("textarea", { id: "words", rows: 11, spellcheck: "false", placeholder: "Arma virumque cano, Troiae qui primus ab oris…" }, draft.text);
  const title = h("input", { value: draft.title, placeholder: "Title (optional)", "aria-label": "Title" });
  const news = h("div"), aside = h("aside.kept");
  const oninput = () => saveDraft({ text: words.value, title: title.value });

  // Keeps a file if Varro can read it, and otherwise says why not.
  async function admit(file, pasted) {
    const status = news.appendChild(h("div"));
    try {
      const { id, new: added } = await upload("texts", file);
      const reading = await watch(await start({ layer: "text", texts: [id] }), status, signal);
      if (reading.state === "done") return id;
      if (added) await ask("DELETE", "files/texts", { id });
      const keep = async () => go({ view: "read", text: (await upload("texts", file)).id });
      const reason = pasted ? reading.error.replace(/^[^:]*\.txt: /, "") : reading.error;
      if (reason) fill(status, complaint(reason, reason.includes("--") && button("Keep it anyway", keep)));
    } catch (error) {
      fill(status, complaint(error.message));
    }
  }

  async function paste(command) {
    fill(news);
    if (!words.value.trim()) return fill(news, complaint("Paste or type a text first."));
    const opening = words.value.match(/\p{L}[\p{L}\p{M}]*/gu)?.slice(0, 4).join(" ");
    const text = await admit(new File([words.value], `${title.value.trim() || opening || "text"}.txt`), true);
    if (!text) return;
    saveDraft({});
    go({ view: "read", text, job: command && (await start({ command, texts: [text] })).id });
  }

  async function bring(files) {
    fill(news);
    const kept = [];
    for (const file of files) kept.push(await admit(file));
    if (kept.length === 1 && kept[0]) go({ view: "read", text: kept[0] });
    else await list(aside);
  }

  const onsubmit = (event) => (event.preventDefault(), paste("analyse"));
  fill(root, h("div.sheet", {},
    h("h1", {}, "Whose style is it?"),
    h("p.lede", {}, "Bring a Latin or Greek text. Varro says whose style it is, how surely and why, and which lines are strange."),
    h("div.columns", {},
      h("form.pasting", { onsubmit, oninput },
        h("label", { for: "words" }, h("h2", {}, "Paste a text")),
        words,
        h("div.row", {}, title, button("Just read it", () => paste()), h("button.primary", {}, "Analyse")),
        news,
        h("div.dropping", {},
          h("p", {}, "Or drop files anywhere on this page", h("small", {}, "Plain text, Word, PDF, a saved web page, TEI, Tesserae, Pedecerto or CoNLL-U")),
          filePicker("Choose files", bring, { multiple: true }))),
      aside),
    h("p.hint.colophon", {}, "Your texts stay on this computer.")));

  const dragging = (over) => root.classList.toggle("dragging", over);
  addEventListener("dragover", (event) => dragging(event.dataTransfer.types.includes("Files")), { signal });
  addEventListener("dragleave", () => dragging(false), { signal });
  addEventListener("drop", ({ dataTransfer: { files } }) => (dragging(false), files.length && bring([...files])), { signal });
  removals.addEventListener("change", () => list(aside), { signal });
  await list(aside);
}

async function list(aside) {
  const { texts, ...others } = await get("files");
  const opened = jobs.filter((job) => job.layer === "text" && job.state === "done" && !job.texts[0].startsWith("texts/"));
  const works = [...new Map(opened.reverse().map((job) => [job.title, job])).values()].slice(0, 6);
  const opener = (text, title, passage) => h("a", { href: link({ view: "read", text, passage }) }, title);
  const removal = ({ id, name }) => remover(name, `files/${id.split("/")[0]}`, { id });
  const files = Object.values(others).flat();
  fill(aside,
    h("h2", {}, "Your texts"),
    texts.length
      ? h("ul.entries", {}, texts.map((text) => h("li", {}, opener(text.id, text.title), removal(text))))
      : h("p.hint", {}, "What you paste or drop is kept here."),
    h("h2", {}, "The library"),
    works.length > 0 && h("ul.entries", {}, works.map((job) => h("li", {}, opener(job.texts[0], job.title, job.options.passage)))),
    h("p", {}, h("a", { href: "#library" }, "Find a Latin or Greek work →")),
    files.length > 0 && [h("h2", {}, "Models and tables"), h("ul.entries", {}, files.map((file) => h("li", {}, h("span", {}, file.name), removal(file))))]);
}
