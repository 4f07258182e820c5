// A text's corrections. It fires "change" when one is saved or undone.

import { address, ask } from "./api.js";
import { button, count, fill, h, menu } from "./dom.js";

export class Corrections extends EventTarget {
  constructor(text, rulings) {
    super();
    Object.assign(this, { text, rulings });
  }

  async save(ref, ruling) {
    this.#become(await ask("PUT", "corrections", { text: this.text }, { ref, ruling }));
  }

  async undo(ref) {
    this.#become(await ask("DELETE", "corrections", { text: this.text, ref }));
  }

  menu(visit) {
    const element = menu("Corrections"), [summary, list] = element.children;
    return this.#following(element, (entries) => {
      element.hidden = !entries.length;
      fill(summary, count(entries.length, "correction"));
      fill(list,
        h("p.hint", {}, "Every analysis of this text uses them."),
        entries.map(([ref, ruling]) => h("div.row", {},
          button(ref, () => visit(ref), { class: "citation" }),
          h("code", {}, ruling),
          button("Undo", () => this.undo(ref), { class: "quiet", "aria-label": `Undo the correction of ${ref}` }))),
        h("a", { href: address("corrections/download", { text: this.text }), download: true }, "Download them"));
    });
  }

  // A notice that shows while a result was made with other corrections than these.
  staleness(job) {
    const notice = h("p.stale", { role: "status" }, "The scansion has been corrected since. Run this again to bring it up to date.");
    return this.#following(notice, (entries) => {
      const used = job.corrections.split("\n").filter(Boolean);
      notice.hidden = used.length === entries.length && entries.every(([ref, ruling]) => used.includes(`${ref}: ${ruling}`));
    });
  }

  #following(element, draw) {
    const update = () => draw(Object.entries(this.rulings));
    this.addEventListener("change", update);
    update();
    return element;
  }

  #become(rulings) {
    this.rulings = rulings;
    this.dispatchEvent(new Event("change"));
  }
}
