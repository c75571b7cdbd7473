// The dialog that gives a position and a game to other programs.

import { diagramUrl } from "./api.js";
import { button, dialog, fill, h } from "./dom.js";
import { openSetup } from "./setup.js";

function copier(field) {
  const copy = button("Copy", async () => {
    field.select();
    const done = await navigator.clipboard.writeText(field.value).then(() => "Copied", () => "Press Ctrl-C");
    fill(copy, done);
  });
  return copy;
}

export function openShare(rules, id, fen, flip) {
  const pgnUrl = `/api/games/${encodeURIComponent(id)}.pgn`;
  const fenField = h("input", { type: "text", readonly: true, value: fen, "aria-label": "FEN" });
  const pgnField = h("textarea", { readonly: true, rows: 9, "aria-label": "PGN" });
  fetch(pgnUrl).then((response) => response.text()).then((text) => (pgnField.value = text), (error) => (pgnField.value = error.message));
  function playOn() {
    box.close();
    openSetup(rules, fen);
  }
  const box = dialog(
    "Export",
    h(
      ".share",
      {},
      h("h2", {}, "This position"),
      h(".field", {}, fenField, copier(fenField)),
      h(
        ".buttons",
        {},
        h("a.button", { href: diagramUrl(rules.name, { fen, flip }), download: `${rules.name}.svg` }, "Download SVG"),
        h("a.button", { href: `#/editor/${encodeURIComponent(rules.name)}?${new URLSearchParams({ fen })}` }, "Edit position"),
        button("Play from here", playOn),
      ),
      h("h2", {}, "The game"),
      pgnField,
      h(".buttons", {}, h("a.button", { href: pgnUrl, download: `${rules.name}.pgn` }, "Download PGN"), copier(pgnField)),
    ),
  );
}
