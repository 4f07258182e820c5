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

// Likewise, for a change that Back should undo.
export const advance = (changes) => history.pushState(null, "", link({ ...here(), ...changes }));

export const showAgain = () => dispatchEvent(new Event("hashchange"));

export const narrow = matchMedia("screen and (max-width: 62rem)"); // no room for text and analysis together

export function placeOf({ id, command, texts, options }) {
  if (!texts.length) return { view: command === "search" ? "search" : "generate", command, job: id };
  const several = ["compare", "classify", "train additive"].includes(command) || texts.length > 1;
  if (several) return { view: "compare", command, job: id };
  return { view: "read", text: texts[0], passage: options.passage, command, job: id };
}

// A link to the line of a search's hit, or of an echo's source.
export const linkToSource = ({ text, ref, line, quote, marks }) =>
  link({ view: "read", text, ref, at: line, words: marks.map((span) => [...quote].slice(...span).join("")).join(" ") });

// What is filled in but not yet sent is kept in the browser.
export const recall = (key) => JSON.parse(localStorage.getItem(key));

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    localStorage.removeItem(key); // it is full
  }
}
