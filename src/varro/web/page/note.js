// Why a line is marked as it is: what each layer that is on knows of it.

import { button, complaint, fill, h } from "./dom.js";
import { linkToSource } from "./place.js";
import { scansionEditor } from "./scansion.js";

const MOST_WORDS = 4;
const percent = (share) => (share > 0.99 ? "over 99%" : `${Math.round(share * 100)}%`);
const sentence = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}. `;

export async function fillNote(note, line, pane, corrections, links) {
  const ref = pane.text.refs[line], text = pane.text.lines[line], lang = pane.passage.lang;
  const quote = (words) => words.map((word, i) => [i > 0 && ", ", h("em", { lang }, word)]);
  const strongest = (marks, sign) =>
    marks.filter(({ weight }) => sign * weight > 0.15).sort((a, b) => sign * (b.weight - a.weight)).slice(0, MOST_WORDS);

  const entries = {
    metre: (known) => [
      known.metre && h("div", {}, h("strong", {}, known.metre), " ", known.feet, known.notes.includes("as corrected") ? ". " : `, ${percent(known.confidence)} sure. `,
        known.runner_up && `Otherwise ${known.runner_up}, ${percent(known.runner_up_confidence)}. `),
      h("div", {}, sentence(known.notes), known.caesurae && `Caesurae, by foot: ${known.caesurae}.`),
      scansionEditor(ref, known, text, lang, corrections),
    ],
    rhythm({ marks }) {
      const endings = marks.filter(({ tip }, i) => tip && (tip !== marks[i + 1]?.tip || text.slice(marks[i].end, marks[i + 1].start).trim()));
      const gaps = marks.filter(({ after }) => after).map(({ text }) => text);
      return [
        endings.length ? endings.map(({ text, tip }) => h("div", {}, "Ending at ", quote([text]), `: ${tip}.`)) : "No clause ends here. ",
        gaps.length > 0 && h("div", {}, "Hiatus after ", quote(gaps), "."),
      ];
    },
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
    echoes: ({ echoes }) => echoes.length ? echoes.map((echo) => {
      const cited = `${links.titleOf(echo.text) ?? echo.name} ${echo.ref}`;
      return h("div.echo", {}, echo.text ? h("a", { href: linkToSource(echo) }, cited) : cited, " ", h("span", { lang }, withMarks(echo)),
        h("div.hint", {}, `${echo.strong ? "Strong" : "Weak"}, ${echo.score.toFixed(1)}${echo.why && `: ${echo.why}`}`));
    }) : "None was found.",
  };

  // Each layer has a place of its own, so that one can change while a correction is typed in another.
  const { query } = pane, known = await pane.get("note", { line }).catch((error) => error);
  if (known instanceof Error) return note.querySelector("form") || fill(note, complaint(known.message));
  if (query !== pane.query && note.firstChild) return;
  if (!note.querySelector("dl")) fill(note,
    button("×", () => pane.closeNote(), { class: "quiet close", "aria-label": "Close the note" }),
    h("dl", {}, Object.keys(entries).map((name) => h("div", { "data-layer": name }))),
    h("div.row"));
  for (const place of note.querySelectorAll("[data-layer]:not(:has(form))")) {
    const name = place.dataset.layer;
    fill(place, name in known && [h("dt", {}, name), h("dd", {}, entries[name](known[name], pane.about[name]))]);
  }
  const titleOf = (figure) => figure.parentNode.querySelector("h2")?.textContent;
  fill(note.lastChild,
    !note.querySelector("dd") && h("span.hint", {}, "Switch on a layer above the text to see what Varro makes of this line."),
    links.figuresOf(line).map((figure) =>
      button(`Show in the chart${titleOf(figure) ? ` “${titleOf(figure)}”` : ""}`, () => links.showFigure(figure), { class: "quiet" })));
}

function withMarks({ quote, marks }) {
  const letters = [...quote], cuts = [0, ...marks.flat(), letters.length];
  return cuts.slice(1).map((end, i) => h(i % 2 ? "mark" : "span", {}, letters.slice(cuts[i], end).join("")));
}
