// Draws a report's charts, and links each point that stands for lines to those lines.

import { h } from "./dom.js";
import { drawChart, embedded } from "./page.js";

export async function showCharts(report, targets, links, signal) {
  const figures = [...report.querySelectorAll("figure")];
  if (!figures.length) return;
  const { theme } = await import("./vega.js");
  for (const figure of figures) {
    await new Promise((resolve) => setTimeout(resolve)); // let the page breathe between charts
    if (signal.aborted) return;
    const spec = embedded(figure), spans = targets[figure.dataset.name];
    spans.forEach((span, row) => (spec.data.values[row].$lines = span));
    const { view, finalize } = await drawChart(figure, theme, spec);
    if (signal.aborted) return finalize();
    signal.addEventListener("abort", finalize);
    if (spans.some(Boolean)) join(figure, view, links, signal);
  }
}

const linesOf = (datum) => datum?.$lines;

function join(figure, view, links, signal) {
  const ring = h("div.ring", { hidden: true }), drawing = figure.querySelector(".drawing");
  drawing.append(ring);
  figure.classList.add("linked");
  figure.nextElementSibling.prepend(h("span", {}, "Click a point to go to its lines."));
  view.addEventListener("pointermove", (_, item) => drawing.classList.toggle("pointing", Boolean(linesOf(item?.datum))));
  view.addEventListener("click", (_, item) => linesOf(item?.datum) && links.visit(...linesOf(item.datum)));

  // Rings the point that holds a line, and returns the figure if there is one.
  links.onLine((line) => {
    const holds = ({ datum }) => linesOf(datum)?.[0] <= line && line <= linesOf(datum)[1];
    const point = [...points(view.scenegraph().root)].find(({ item }) => holds(item));
    ring.hidden = !point;
    if (!point) return;
    const { left, top } = view.padding(), [x, y] = view.origin(), picture = drawing.querySelector("svg, canvas");
    const density = picture.tagName === "CANVAS" ? devicePixelRatio : 1;
    const percent = (at, side) => `${(100 * at * density) / picture.getAttribute(side)}%`;
    Object.assign(ring.style, { left: percent(point.x + x + left, "width"), top: percent(point.y + y + top, "height") });
    return figure;
  }, signal);
}

function* points(mark, x = 0, y = 0) {
  for (const item of mark.items) {
    const { x1, x2, y1, y2 } = item.bounds;
    if (mark.marktype === "group") for (const inner of item.items) yield* points(inner, x + (item.x ?? 0), y + (item.y ?? 0));
    else if (mark.role === "mark") yield { item, x: x + (x1 + x2) / 2, y: y + (y1 + y2) / 2 };
  }
}
