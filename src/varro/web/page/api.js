// Talks to the server. A refusal is thrown, with a message fit to show.

// The token comes in the opening address. Once it is stored, tabs that were open before have it too.
const token = new URLSearchParams(location.search).get("token");
if (token) {
  localStorage.setItem("token", token);
  history.replaceState(null, "", `/${location.hash}`);
}

export const address = (path, query = {}) =>
  `/api/${path}?${new URLSearchParams({ ...query, token: localStorage.getItem("token") })}`;

export async function ask(method, path, query, content) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  const response = await fetch(address(path, query), { method, body }).catch(() => {
    throw new Error("Varro has stopped. Start it again as you did before: nothing is lost.");
  });
  const answer = await response.json().catch(() => {
    throw new Error("Varro met a fault. Its terminal shows the details.");
  });
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const get = (path, query) => ask("GET", path, query);

const LARGEST = 100e6; // as the server has it, which would hang up before the browser heard why

export async function upload(kind, file) {
  if (file.size > LARGEST) throw new Error(`${file.name} is over the limit of ${LARGEST / 1e6} MB. Split it into works.`);
  return ask("POST", `files/${kind}`, { name: file.name }, file);
}

const fixed = {};
export const getOnce = (path) => (fixed[path] ??= get(path).catch((error) => {
  delete fixed[path];
  throw error;
}));

// What can be chosen: the user's files of each kind, and the works that have been downloaded.
export async function availableFiles() {
  const [files, { works, collections }] = await Promise.all([get("files"), get("library", { present: 1 })]);
  const library = works.map(({ id, author, title, collection }) => ({ id, title: `${author}, ${title}`, collection: collections[collection] }));
  return { ...files, library, everyText: [...files.texts, ...library] };
}
