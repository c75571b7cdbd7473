// The games, by family.

import { diagramUrl, get, rulesOf } from "./api.js";
import { fill, h } from "./dom.js";
import { savedCard } from "./saved.js";
import { openSetup } from "./setup.js";

const RECENT = 3;

function card(game, choose) {
  const size = { width: game.files * 24, height: game.ranks * 24 };
  return h(
    "a.card",
    { href: `#/new/${encodeURIComponent(game.name)}`, onclick: (event) => choose(event, game.name) },
    h(".array", {}, h("img", { src: diagramUrl(game.name, { plain: true }), alt: "", loading: "lazy", ...size })),
    h(".words", {}, h("h3", {}, game.heading), h("span.size", {}, `${game.files}×${game.ranks} · ${game.name}`), h("p", {}, game.summary)),
  );
}

const simplified = (text) => text.toLowerCase().replace(/(\d)\s*[x×]\s*(\d)/g, "$1x$2").replace(/['’]/g, "");

function matches(game, family, wanted) {
  const board = [`${game.files}x${game.ranks}`, game.files * game.ranks === 100 && "decimal"].filter(Boolean);
  const known = simplified([game.name, game.heading, game.summary, family.title, ...game.keywords, ...board, "chess"].join(" "));
  return simplified(wanted).split(/\s+/).every((word) => known.includes(word));
}

export async function galleryView(root, { argument, signal, rename }) {
  const [families, saved] = await Promise.all([get("variants"), get(`games?count=${RECENT}`)]);
  const count = families.reduce((sum, family) => sum + family.games.length, 0);
  const sections = h("div");
  const fault = h("p.fault", { role: "alert" });

  async function setUp(name) {
    fill(fault);
    const rules = await rulesOf(name);
    if (!signal.aborted && !document.querySelector("dialog")) openSetup(rules);
  }
  function choose(event, name) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setUp(name).catch((error) => fill(fault, error.message).scrollIntoView({ block: "center" }));
  }
  function list(wanted) {
    fill(fault);
    const shown = families.flatMap((family) => {
      const games = family.games.filter((game) => matches(game, family, wanted)).map((game) => card(game, choose));
      const heading = h("header", {}, h("h2", {}, family.title), h("p", {}, family.idea));
      return games.length ? [h("section.family", { style: `--games:${games.length}` }, heading, h(".cards", {}, games))] : [];
    });
    fill(sections, h(".families", {}, shown.length ? shown : h("p.dim", {}, "No game matches.")));
  }

  const oninput = (event) => list(event.target.value);
  const recent = saved.games.filter((game) => game.steps);
  fill(
    root,
    h(
      "section.hero",
      {},
      h("div", {}, h("h1", {}, "Chess on a hundred squares"), h("p", {}, `${count} games. Pick one, and the board teaches it as you play.`)),
      h("input", { type: "search", placeholder: "Find a game or a piece", "aria-label": "Find a game", oninput }),
    ),
    fault,
    recent.length > 0 && h("section.recent", {}, h("h2", {}, "Your last games"), h(".saved", {}, recent.map((game) => savedCard(game)))),
    sections,
  );
  list("");
  if (argument) {
    rename("#/");
    await setUp(argument);
  }
}
