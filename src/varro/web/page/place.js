// Where the user is, kept in the address so that reloading and Back both work.

export function here() {
  const [view, query] = location.hash.slice(1).split("?");
  return { view: view || "texts", ...Object.fromEntries(new URLSearchParams(query)) };
}

export function link({ view, ...details }) {
  const query = new URLSearchParams(Object.entries(details).filter(([, value]) => value != null));
  return `#${view}${query.size ? `?${query}` : ""}`;
}

export const go = (place) => (location.hash = link(place));

// Notes a change that the view has already made.
export const mark = (changes) => history.replaceState(null, "", link({ ...here(), ...changes }));

export const narrow = matchMedia("screen and (max-width: 62rem)"); // no room for text and analysis together

const READING = ["passage", "language", "form", "input_format", "metres"];
export const readingIn = (options) =>
  Object.fromEntries(READING.filter((name) => options[name]).map((name) => [name, options[name]]));

export function placeOf({ id, command, texts, options }) {
  if (command === "library") return { view: "library" };
  if (command === "generate") return { view: "generate", job: id };
  const several = ["compare", "classify", "train additive"].includes(command) || texts.length > 1;
  if (several) return { view: "compare", command, job: id };
  return { view: "read", text: texts[0], ...readingIn(options), command, job: id, panes: narrow.matches ? "analysis" : null };
}

// What is filled in but not yet sent is kept in the browser.
export const recall = (key) => JSON.parse(localStorage.getItem(key));

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    localStorage.removeItem(key); // it is full
  }
}
