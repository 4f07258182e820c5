// Why a line is marked as it is: what each layer that is on knows of it.

import { get } from "./api.js";
import { button, complaint, h } from "./dom.js";
import { scansionEditor } from "./scansion.js";

const MOST_WORDS = 4;
const percent = (share) => (share > 0.99 ? "over 99%" : `${Math.round(share * 100)}%`);
const sentence = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}. `;

export async function lineNote(line, pane, corrections, links) {
  const ref = pane.text.refs[line], lang = pane.passage.lang;
  const quote = (words) => words.map((word, i) => [i > 0 && ", ", h("em", { lang }, word)]);
  const strongest = (marks, sign) =>
    marks.filter(({ weight }) => sign * weight > 0.15).sort((a, b) => sign * (b.weight - a.weight)).slice(0, MOST_WORDS);

  const entries = {
    metre: (known) => [
      known.metre && h("div", {}, h("strong", {}, known.metre), " ", known.feet, known.notes.includes("as corrected") ? ". " : `, ${percent(known.confidence)} sure. `,
        known.runner_up && `Otherwise ${known.runner_up}, ${percent(known.runner_up_confidence)}. `),
      h("div", {}, sentence(known.notes), known.caesurae && `Caesurae, by foot: ${known.caesurae}.`),
      scansionEditor(ref, known, pane.text.lines[line], lang, corrections),
    ],
    grammar: ({ marks }) => h("div.parses", {}, marks.map(({ text, above, below, tip }) =>
      h("div", { title: tip }, h("em", { lang }, text), " ", h("span", { lang }, above), " ", h("span.parse", {}, below.toLowerCase())))),
    surprise({ marks, bits_per_char, word }, { summary }) {
      const [letter] = strongest(marks, 1);
      return [
        bits_per_char != null && `${bits_per_char.toFixed(2)} bits a letter, where the whole text has ${summary.bits_per_char.toFixed(2)}. `,
        word && ["The strangest word is ", quote([word]), ". "],
        letter?.text.trim() ? ["The least expected letter is ", quote([letter.text]), `, at ${letter.tip}.`] : !word && "Nothing stands out.",
      ];
    },
    evidence({ marks, share }, { summary }) {
      const side = (label, sign) => strongest(marks, sign).length > 0 && [label, quote(strongest(marks, sign).map(({ text }) => text)), ". "];
      return [`It tells ${share < 0 ? "against" : "for"} ${summary.nearest}, by ${Math.abs(share).toPrecision(2)} in log-odds. `, side("Most for: ", 1), side("Most against: ", -1)];
    },
  };

  try {
    const known = await get("note", { layers: pane.query, line }), names = Object.keys(entries).filter((name) => name in known);
    const figures = links.figuresOf(line), titleOf = (figure) => figure.parentNode.querySelector("h2")?.textContent;
    return [
      button("×", () => pane.closeNote(), { class: "quiet close", "aria-label": "Close the note" }),
      names.length
        ? h("dl", {}, names.map((name) => [h("dt", {}, name), h("dd", {}, entries[name](known[name], pane.about[name]))]))
        : h("div.hint", {}, "Switch on a layer above the text to see what Varro makes of this line."),
      h("div.row", {}, figures.map((figure) =>
        button(`Show in the chart${titleOf(figure) ? ` “${titleOf(figure)}”` : ""}`, () => links.showFigure(figure), { class: "quiet" }))),
    ];
  } catch (error) {
    return complaint(error.message);
  }
}
