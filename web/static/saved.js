// The saved games, and bringing more in.

import { diagramUrl, get, remove, upload } from "./api.js";
import { button, fill, h } from "./dom.js";

const PAGE = 24;

export function savedCard(game, extra) {
  if (game.fault) return h(".entry", {}, h("p.fault", {}, game.fault), extra);
  const { White, Black, Result, Date: date } = game.tags;
  const players = White === "?" && Black === "?" ? "Analysis" : `${White} – ${Black}`;
  const facts = [Result === "*" ? "unfinished" : Result, `${game.steps} ${game.steps === 1 ? "step" : "steps"}`, date?.includes("?") ? "" : date];
  return h(
    ".entry",
    {},
    h(
      "a",
      { href: `#/game/${encodeURIComponent(game.id)}` },
      h("img", { src: diagramUrl(game.variant, { plain: true, fen: game.fen }), alt: "", loading: "lazy" }),
      h("div", {}, h("h3", {}, game.variant), h("p", {}, players), h("p.dim", {}, facts.filter(Boolean).join(" · "))),
    ),
    extra,
  );
}

export async function savedView(root) {
  const list = h(".saved");
  const fault = h("p.fault", { role: "alert" });
  const more = button("Show more", () => extend().catch(complain));
  const complain = (error) => fill(fault, error.message);

  function entry(game) {
    const forget = () => confirm("Delete this game for good?") && remove(`games/${encodeURIComponent(game.id)}`).then(() => card.remove(), complain);
    const card = savedCard(game, button("Delete", forget));
    return card;
  }
  async function extend() {
    const { games, total } = await get(`games?start=${list.children.length}&count=${PAGE}`);
    list.append(...games.map(entry));
    more.hidden = list.children.length >= total;
    return total;
  }

  const total = await extend();
  fill(root, h("h1", {}, "Saved games"), !total && h("p.dim", {}, "Each game is saved here as it is played."), fault, list, more);
}

export function importView(root) {
  const text = h("textarea", { rows: 12, "aria-label": "PGN", spellcheck: "false", placeholder: '[Variant "capablanca"]\n\n1. e4 e5 …' });
  const outcome = h("div", { role: "alert" });

  async function bring(pgn) {
    try {
      const { ids, remarks } = await upload("pgn", pgn);
      if (ids.length === 1 && !remarks.length) return void (location.hash = `#/game/${ids[0]}`);
      const links = ids.map((id, index) => h("a.button", { href: `#/game/${id}` }, `Open game ${index + 1}`));
      fill(outcome, remarks.map((remark) => h("p.fault", {}, remark)), h(".buttons", {}, links));
    } catch (error) {
      fill(outcome, h("p.fault", {}, error.message));
    }
  }

  const file = h("input", { type: "file", accept: ".pgn,.txt", onchange: () => file.files[0] && bring(file.files[0]) });
  fill(
    root,
    h(
      ".narrow",
      {},
      h("h1", {}, "Import a game"),
      h("p.dim", {}, "Paste PGN, or choose a file. For a FEN, choose its game and open the position editor."),
      text,
      h(".buttons", {}, button("Import", () => bring(text.value), { class: "primary" }), h("label", {}, "or a file: ", file)),
      outcome,
    ),
  );
}
