// Talks to the server. A refusal is thrown, with a message fit to show.

export const address = (path, query = {}) => `/api/${path}?${new URLSearchParams(query)}`;

export async function ask(method, path, query, content) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  const response = await fetch(address(path, query), { method, body }).catch(() => {
    throw new Error("Varro does not answer. Is it still running?");
  });
  const answer = await response.json().catch(() => ({ error: "Varro met a fault. Its terminal shows the details." }));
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

// What can be chosen: the files on each kind and, among the texts, the library's works.
export async function availableFiles() {
  const [files, { works }] = await Promise.all([get("files"), get("library")]);
  const present = works.filter((work) => work.present);
  return { ...files, library: present.map(({ id, author, title }) => ({ id, title: `${author}, ${title}`, name: `${author}/${title}` })) };
}
