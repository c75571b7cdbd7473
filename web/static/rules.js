// The rules beside the board, and the card of the piece that is pointed at.

import { pieceImage } from "./board.js";
import { capital, h, prose, refill } from "./dom.js";

const LEGEND = "A disc: moves and takes. A ring: only moves. A cross: only takes. A box: after a hop.";

const points = (rules) => h("ul", {}, rules.map(({ text, mark }) => h("li", {}, mark && h("span.mark", {}, mark), mark && " ", prose(text))));

export function rulesPanel(rules, describe) {
  const pieces = Object.entries(rules.pieces).filter(([, piece]) => piece.white && piece.plain);
  const row = ([symbol, piece]) =>
    h("li", { onpointerenter: () => describe(symbol) }, pieceImage(rules, symbol), h("p", {}, h("b", {}, capital(piece.name)), " ", piece.moves));
  function list(title, orthodox) {
    const rows = pieces.filter(([, piece]) => piece.orthodox === orthodox).reverse().map(row);
    return rows.length > 0 && [h("h2", {}, title), h("ul.pieces", {}, rows)];
  }
  return h(
    "aside.panel.rules",
    { "aria-label": "Rules", tabindex: 0 },
    h("h1", {}, rules.name),
    h("p.dim", {}, `${rules.title} · ${rules.inventor}`),
    h("p.lead", {}, rules.summary),
    h("h2", {}, "To win"),
    points(rules.winning),
    list("New pieces", false),
    h("h2", {}, "Play"),
    points(rules.play),
    list("Pieces of chess", true),
    h("details", {}, h("summary", {}, "Common rules"), points(rules.common), h("p.dim", {}, "A ruling settles a point that the inventor left open.")),
  );
}

export function inspector(rules) {
  const element = h(".panel.inspector", {}, h("p.dim", {}, "Point at a piece, or tap it, to see how it moves."));
  function describe(symbol, note) {
    const piece = rules.pieces[symbol];
    refill(element, [symbol, note], () => [
      h("img", { src: piece.pattern, alt: "", title: LEGEND }),
      h("div", {}, h("h2", {}, capital(piece.title)), note && h("p.note", {}, note), h("p", {}, piece.moves)),
    ]);
  }
  return { element, describe };
}
