// The rules beside the board, and the card of the piece that is pointed at.

import { pieceImage } from "./board.js";
import { capital, h, prose, refill } from "./dom.js";

const LEGEND = "A disc: moves and takes. A ring: only moves. A cross: only takes. A box: after a hop.";
const MARKS = Object.entries({
  goal: "A yellow square is a goal.",
  stone: "A man on a grey square is petrified. A dotted line shows by whom.",
  must: "A man in an orange frame must capture.",
  ready: "A piece in a green frame can move.",
  barred: "A small picture that is struck out is a change that a limit forbids.",
  woman: "A piece with a pink dot is the woman's.",
  man: "A piece with a blue square is the man's.",
  idle: "A dimmed piece is not to move now.",
  future: "A small picture shows what a man will become.",
  ghost: "A faint piece on an empty square is in refuge, and returns there.",
});

/** Show in a rules panel what each mark of a position means. */
export function explainMarks(panel, { marks, futures, ghosts }) {
  const present = [...Object.values(marks).flat(), Object.keys(futures).length && "future", Object.keys(ghosts).length && "ghost"];
  for (const entry of panel.querySelectorAll("[data-mark]")) entry.hidden = !present.includes(entry.dataset.mark);
}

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
    h("h1", {}, rules.heading),
    h("p.dim", {}, `${rules.title} · ${rules.inventor}`),
    h("p.lead", {}, rules.summary),
    h("h2", {}, "To win"),
    points(rules.winning),
    list("New pieces", false),
    h("h2", {}, "Play"),
    points(rules.play),
    list("Pieces of chess", true),
    h("h2", {}, "Marks"),
    h("ul.legend", {}, h("li", {}, `In the picture of a piece's moves: ${LEGEND}`), MARKS.map(([mark, text]) => h("li", { "data-mark": mark, hidden: true }, text))),
    h("details", {}, h("summary", {}, "Common rules"), points(rules.common), h("p.dim", {}, "A ruling settles a point that the inventor left open.")),
  );
}

export function inspector(rules) {
  const element = h(".panel.inspector", {}, h("p.dim", {}, "Point at a piece, or tap it, to see how it moves."));
  let shown;
  function describe(symbol, note) {
    const piece = rules.pieces[(shown = symbol)];
    refill(element, [symbol, note], () => [
      h("img", { src: piece.pattern, alt: "", title: LEGEND }),
      h("div", {}, h("h2", {}, capital(piece.title)), note && h("p.note", {}, note), h("p", {}, piece.moves)),
    ]);
  }
  return { element, describe, dropNote: () => shown && describe(shown) };
}
