// Talking to the server.

const RETRY_MS = 1000;

async function call(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is tenfold play still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The server answered ${response.status}.`);
  return answer;
}

export const get = (path) => call(path);
export const remove = (path) => call(path, { method: "DELETE" });
export const upload = (path, body) => call(path, { method: "POST", body });
export const post = (path, data) =>
  call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) });

export const variantPath = (name) => `variants/${encodeURIComponent(name)}`;
export const diagramUrl = (name, options = {}) => `/api/${variantPath(name)}/diagram.svg?${new URLSearchParams(options)}`;

/** A game's rules, with the addresses of each piece's pictures, which start to load. */
export async function rulesOf(name) {
  const rules = await get(variantPath(name));
  for (const piece of Object.values(rules.pieces)) {
    piece.picture = `/api/${variantPath(rules.name)}/pieces/${piece.number}.svg`;
    piece.pattern = `/api/${variantPath(rules.name)}/moves/${piece.number}.svg`;
    piece.title = `${piece.white ? "white" : "black"} ${piece.name}`;
    piece.loaded = Object.assign(new Image(), { src: piece.picture });
  }
  return rules;
}

let starting = null;

/** A second call, while the first is on its way, starts no second game. */
export function startGame(wanted) {
  starting ??= post("games", wanted)
    .then(({ id }) => (location.hash = `#/game/${id}`))
    .finally(() => (starting = null));
  return starting;
}

/** A game's socket, which connects again if it is lost. Each message goes to the handler of its type. */
export function connect(id, handlers) {
  let socket, timer;
  let closed = false;
  function open() {
    socket = new WebSocket(`ws://${location.host}/api/games/${encodeURIComponent(id)}`);
    socket.onopen = () => (closed ? socket.close() : handlers.opened());
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (!closed) handlers[message.type](message);
      closed ||= message.type === "closed";
    };
    socket.onclose = () => {
      if (closed) return;
      handlers.lost();
      timer = setTimeout(open, RETRY_MS);
    };
  }
  open();
  return {
    send: (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
    close() {
      closed = true;
      clearTimeout(timer);
      if (socket.readyState === WebSocket.OPEN) socket.close();
    },
  };
}
