// Corrects a line's scansion: by its syllables, by its feet, or in words.

import { button, complaint, fill, h } from "./dom.js";

const NAMES = { "-": "long", u: "short", x: "either" }, SIGNS = { "-": "l", u: "s", x: "x" };
const FEET = { D: "dactyl", S: "spondee" };

export function scansionEditor(ref, known, text, lang, corrections) {
  const fault = h("div"), editor = h("div.correcting");
  const attempt = (change) => async (event) => {
    event.preventDefault();
    try {
      await change();
      fill(editor, h("span.hint", { role: "status" }, "Saved. Scanning again…"));
    } catch (error) {
      fill(fault, complaint(error.message));
    }
  };

  function edit() {
    const ruling = h("input", { required: true, spellcheck: "false", autocomplete: "off", value: corrections.rulings[ref] ?? (known.feet || known.quantities) });
    const propose = (value) => ((ruling.value = value), fill(fault));
    const runnerUp = known.runner_up?.split(" ").at(-1);
    fill(editor, h("form", { onsubmit: attempt(() => corrections.save(ref, ruling.value)) },
      known.marks.length > 0 && [h("div.hint", {}, "Click a syllable to change its length:"), syllables(known, text, lang, propose)],
      (known.feet || !known.metre) && [h("div.hint", {}, known.metre ? "Or choose the feet:" : "To scan it as a hexameter, choose its feet:"), feet(known.feet || "DDDDD", propose)],
      h("div.row", {},
        h("label", {}, "Scan as ", ruling),
        h("button.primary", {}, "Save"),
        button("Cancel", () => rest().firstChild.focus())),
      h("div.hint", {}, "You may also type a metre's name, or a word with its macrons. ",
        runnerUp && button(`Take ${runnerUp}`, () => propose(runnerUp), { class: "quiet" }),
        button("It is not verse", () => propose("none"), { class: "quiet" })),
      fault));
    editor.querySelector("button").focus();
    editor.scrollIntoView({ block: "nearest" });
  }

  const rest = () => fill(editor,
    button("Correct the scansion", edit),
    ref in corrections.rulings && button("Undo my correction", attempt(() => corrections.undo(ref))),
    fill(fault));
  return rest();
}

// A line that shares its verse with another has only some of the verse's quantities.
function syllables({ marks, quantities }, text, lang, propose) {
  const signs = marks.map(({ above }) => above), whole = signs.join("") === quantities;
  return h("div.syllables", { lang }, marks.map((mark, i) => {
    const element = button(mark.text, () => ((signs[i] = signs[i] === "-" ? "u" : "-"), draw(), propose(signs.join(""))), {
      disabled: !whole || !mark.above || mark.above === "x",
    });
    function draw() {
      element.className = `${SIGNS[signs[i]] ?? "elided"}${signs[i] === mark.above ? "" : " changed"}`;
      element.ariaLabel = `${mark.text}, ${NAMES[signs[i]] ?? "elided"}`;
    }
    draw();
    return [i > 0 && text.slice(marks[i - 1].end, mark.start).includes(" ") && " ", element];
  }));
}

function feet(given, propose) {
  const chosen = [...given];
  return h("div.feet", {}, chosen.map((foot, i) => {
    const element = button("", () => ((chosen[i] = chosen[i] === "D" ? "S" : "D"), draw(), propose(chosen.join(""))));
    function draw() {
      fill(element, h("small", {}, `${i + 1} `), FEET[chosen[i]]).className = chosen[i] === foot ? "" : "changed";
    }
    draw();
    return element;
  }));
}
