// The position editor. The server writes the FEN, and says what is wrong with it.

import { diagramUrl, post, rulesOf, startGame, variantPath } from "./api.js";
import { Board, pieceImage } from "./board.js";
import { button, fill, h, icon } from "./dom.js";
import { inspector, rulesPanel } from "./rules.js";
import { openSetup } from "./setup.js";

const TOOLS = { move: ["Move a man", "M6 3l12 9-6 1.5L9 20z"], erase: ["Remove a man", "M5 7h14M10 4h4M7 7l1 13h8l1-13"] };
const RIGHTS = { K: "White, kingside", Q: "White, queenside", k: "Black, kingside", q: "Black, queenside" };

export async function editorView(root, { argument, query, signal, rename }) {
  const rules = await rulesOf(argument);
  const card = inspector(rules);
  let [men, tool, held, asked] = [{}, "move", null, 0];

  const fen = h("textarea", { rows: 3, maxlength: 1000, "aria-label": "FEN", spellcheck: "false", oninput: () => change({}) });
  const turn = h("select", { "aria-label": "Side to move", onchange: () => change({ white: turn.value === "White to move" }) }, ["White", "Black"].map((side) => h("option", {}, `${side} to move`)));
  const rights = rules.castling.map((letter) => h("input", { type: "checkbox", value: letter, onchange: () => change({ castling: rights.filter((box) => box.checked).map((box) => box.value).join("") }) }));
  const fault = h("p.fault", { role: "status" });
  const complain = (error) => fill(fault, error.message);
  const starts = [
    button("Play", () => openSetup(rules, fen.value.trim()), { class: "primary" }),
    button("Analyse", () => startGame({ variant: rules.name, fen: fen.value }).catch(complain)),
  ];
  const picture = h("a.button", { download: `${rules.name}.svg` }, "Download SVG");

  async function change(edit) {
    const ticket = ++asked;
    starts.forEach((start) => (start.disabled = true));
    const answer = await post(`${variantPath(rules.name)}/edit`, { fen: fen.value, ...edit }).catch(complain);
    if (ticket !== asked || signal.aborted || answer === fault) return;
    if (document.activeElement !== fen) fen.value = answer.fen;
    men = answer.men ?? men;
    turn.selectedIndex = answer.white ? 0 : 1;
    rights.forEach((box) => (box.checked = answer.castling.includes(box.value)));
    fill(fault, answer.fault);
    starts.forEach((start) => (start.disabled = Boolean(answer.fault)));
    if (answer.men) picture.href = diagramUrl(rules.name, { fen: answer.fen });
    rename(`#/editor/${encodeURIComponent(rules.name)}?${new URLSearchParams({ fen: answer.fen })}`);
    draw();
  }
  const draw = () => board.draw({ men, marks: held ? { [held]: ["selected"] } : {} });
  function place(changes) {
    men = Object.fromEntries(Object.entries({ ...men, ...changes }).filter(([, man]) => man));
    held = null;
    draw();
    change({ men });
  }
  const carry = (from, to) => place({ [from]: null, ...(to && { [to]: men[from] }) });

  const board = new Board(rules, {
    press(square) {
      if (tool !== "move") return void place({ [square]: tool === "erase" || men[square] === tool ? null : tool });
      if (held && held !== square) return void carry(held, square);
      held = men[square] && held !== square ? square : null;
      draw();
      return true;
    },
    release: (from, to) => from !== to && carry(from, to),
    point: (square) => men[square] && card.describe(men[square]),
    cancel() {
      held = null;
      draw();
    },
  });

  function choose(name) {
    tool = name;
    root.querySelectorAll(".pocket").forEach((each) => (each.ariaPressed = each.dataset.key === name));
  }
  function pocket(name, label, face) {
    function onpointerdown(event) {
      if (rules.pieces[name]) board.drag(event, face, (square) => square && place({ [square]: name }));
    }
    return button(face, () => choose(name), { class: "pocket", "data-key": name, "aria-label": label, title: label, onpointerdown });
  }
  function palette(white) {
    const own = Object.entries(rules.pieces).filter(([, piece]) => piece.white === white);
    const tools = white ? Object.entries(TOOLS).map(([name, [label, path]]) => pocket(name, label, icon(path))) : [];
    return h(`.player.${white ? "white" : "black"}`, {}, h(".hand", {}, own.map(([symbol, piece]) => pocket(symbol, piece.title, pieceImage(rules, symbol))), tools));
  }
  function load(text) {
    fen.value = text;
    return change({});
  }

  const controls = h(
    ".panel.editor",
    {},
    h("h2", {}, "Position editor"),
    turn,
    rights.length > 0 && h("fieldset", {}, h("legend", {}, "Castling"), rights.map((box) => h("label", {}, box, RIGHTS[box.value]))),
    fen,
    fault,
    h(".buttons", {}, button("Start position", () => load(rules.start)), button("Clear", () => place(Object.fromEntries(Object.keys(men).map((square) => [square, null])))), picture),
    h(".buttons", {}, starts),
  );
  const stage = h(".stage", {}, palette(false), board.element, palette(true));
  fill(root, h(".game", { style: `--files:${rules.files};--ranks:${rules.ranks}` }, stage, h(".side", {}, controls, card.element), rulesPanel(rules, card.describe)));
  choose("move");
  draw();
  await load(query.get("fen") ?? rules.start);
}
