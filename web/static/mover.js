// Picking one of the steps that the server has listed, and showing what it would do before it is made.

import { Board, landing, pieceImage, stays } from "./board.js";
import { button, capital, h, withArticle } from "./dom.js";

export class Mover {
  /** `on` has `step(text)`, `describe(symbol, note)`, `dropNote()`, `choosing()` and `changed()`. */
  constructor(rules, on) {
    this.rules = rules;
    this.on = on;
    this.selected = null; // a square, or "@" and a piece in hand
    this.arrows = [];
    this.blamed = [];
    this.board = new Board(rules, {
      press: (square) => this.#press(square),
      release: (from, to) => this.#release(from, to),
      point: (square) => this.#point(square),
      cancel: () => this.select(null),
    });
  }

  /** `slides` if the position follows from the one before by its last step. */
  show(position, slides) {
    const isSame = position.node === this.position?.node && position.ending?.text === this.position.ending?.text;
    const wasShown = this.made?.text === position.last.at(-1)?.text;
    [this.position, this.men, this.made] = [position, position.men, null];
    if (!isSame || !position.steps.length) {
      this.#closeChooser();
      [this.selected, this.blamed] = [this.#jumper(), []];
      this.on.dropNote();
    }
    this.draw();
    if (slides && !wasShown) this.board.animate(position.last.at(-1));
    if (this.board.pointed) this.#describe(this.board.pointed);
  }

  /** The square of a man that must go on with its turn. It stays selected. */
  #jumper() {
    const { last, steps } = this.position;
    const square = last.at(-1)?.goes_on && landing(last.at(-1));
    return !this.made && square && steps.length && steps.every((step) => step.origin === square) ? square : null;
  }

  /** Of the selected man's steps, each after the squares of which it is true. */
  warnings() {
    const warned = Map.groupBy(this.#stepsOf(this.selected).filter((step) => step.warning), (step) => step.warning);
    return [...warned].map(([text, steps]) => `${[...new Set(steps.map((step) => step.target))].join(", ")}: ${text}`).join(" ");
  }

  select(what) {
    [this.selected, this.blamed] = [what ?? this.#jumper(), []];
    this.on.dropNote();
    this.draw();
    this.on.changed();
  }

  #stepsOf(what) {
    const steps = this.made ? [] : this.position.steps;
    return steps.filter((step) => (step.origin ?? `@${step.arrives}`) === what);
  }

  #stepsTo(square) {
    const own = this.#stepsOf(this.selected);
    const direct = own.filter((step) => step.target === square);
    return direct.length ? direct : own.filter((step) => step.rook === square);
  }

  #isOwn(square) {
    return this.rules.pieces[this.men[square]]?.white === this.position.white;
  }

  #press(square) {
    if (this.chooser) return void this.#closeChooser();
    if (this.made) return false;
    this.wasSelected = this.selected === square;
    const ghost = this.position.signs.ghosts[square];
    const isReturn = !this.selected && this.#stepsOf(`@${ghost}`).length > 0;
    if (this.#stepsTo(square).length || (this.selected && !this.wasSelected && !this.#isOwn(square))) {
      this.#attempt(square, true);
      return false;
    }
    this.select(isReturn ? `@${ghost}` : this.#isOwn(square) && this.position.steps.length ? square : null);
    return this.selected === square;
  }

  #release(from, to) {
    if (this.selected !== from) return;
    if (to && to !== from) this.#attempt(to, false);
    else if (this.wasSelected || !to) this.select(null);
  }

  /** A press on a man in hand. There is no `event` from the keyboard. */
  takeFromHand(symbol, event) {
    const what = `@${symbol}`;
    const source = event?.currentTarget.querySelector("img");
    const wasSelected = this.selected === what;
    this.on.describe(symbol);
    this.select(wasSelected && !event ? null : what);
    if (!event) return void (this.selected && this.board.focus(this.#stepsOf(what)[0]?.target));
    this.board.drag(event, source, (square) => {
      if (this.selected !== what) return;
      if (square) this.#attempt(square, false);
      else if (wasSelected) this.select(null);
    });
  }

  #attempt(square, slides) {
    const [steps, from] = [this.#stepsTo(square), this.selected];
    if (steps.length > 1) return this.#choose(steps, slides);
    if (steps.length) return this.make(steps[0], slides);
    this.select(null);
    this.on.step(from[0] === "@" ? `${from.replace(/[^a-z]/gi, "").toUpperCase()}@${square}` : from + square);
  }

  /** Show a listed step at once, and send it. */
  make(step, slides = true) {
    this.#closeChooser();
    this.made = step;
    this.men = Object.fromEntries(Object.entries({ ...this.men, ...step.changes }).filter(([, man]) => man));
    this.select(null);
    this.board.animate(step, slides);
    this.on.step(step.text);
  }

  #choose(steps, slides) {
    const [x, y] = this.board.place(steps[0].target);
    const choices = steps.map((step) => {
      const { name } = this.rules.pieces[step.arrives];
      return button(pieceImage(this.rules, step.arrives), () => this.make(step, slides), { "aria-label": name, title: name });
    });
    const { files, ranks } = this.rules;
    const columns = Math.ceil(steps.length / ranks);
    const style = `left:${(100 * Math.min(x, files - columns)) / files}%;--columns:${columns};${y < ranks / 2 ? "top" : "bottom"}:0`;
    this.chooser = h(".chooser", { role: "dialog", "aria-label": "Promote to" }, h(".choices", { style }, choices));
    // The tap that opens it ends in a click on whatever has come under the finger. Only a press that begins here counts.
    let isPressed = false;
    this.chooser.addEventListener("pointerdown", (event) => (event.target === this.chooser ? this.#closeChooser() : (isPressed = true)));
    this.chooser.addEventListener("click", (event) => event.detail && !isPressed && event.stopPropagation(), { capture: true });
    this.chooser.addEventListener("keydown", (event) => {
      const turn = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
      if (event.key === "Escape") this.#closeChooser();
      if (turn) choices.at((choices.indexOf(document.activeElement) + turn) % choices.length).focus();
      if (turn) event.preventDefault();
      event.stopPropagation();
    });
    this.returnsFocus = this.board.grid.contains(document.activeElement);
    this.board.element.append(this.chooser);
    choices[0].focus({ preventScroll: true });
    this.on.choosing();
  }

  #closeChooser() {
    if (this.chooser && this.returnsFocus) this.board.focus();
    this.chooser?.remove();
    this.chooser = null;
  }

  #point(square) {
    if (!this.position) return;
    this.draw();
    this.on.dropNote();
    if (square) this.#describe(square);
  }

  #describe(square) {
    const [step] = this.#stepsTo(square);
    const { notes, ghosts } = this.position.signs;
    const mover = this.men[this.selected] ?? step?.arrives;
    if (step) this.on.describe(mover, this.#outcome(step, mover));
    else if (this.men[square] ?? ghosts[square]) this.on.describe(this.men[square] ?? ghosts[square], notes[square]);
  }

  #outcome(step, mover) {
    const named = (squares) => squares.map((square) => `the ${this.rules.pieces[this.men[square]].name} on ${square}`).join(", ");
    const removed = Object.keys(step.removes);
    const parts = [
      removed.length && `removes ${named(removed)}`,
      step.swaps && `changes places with ${named([step.target])}`,
      step.petrifies.length && `petrifies ${named(step.petrifies)}`,
      step.rook && "castles",
      stays(step) && `leaves the ${this.rules.pieces[mover].name} on ${step.origin}`,
      this.#stepsTo(step.target).length > 1 ? "promotes" : step.arrives !== mover && `makes it ${withArticle(this.rules.pieces[step.arrives].name)}`,
      step.goes_on && "does not end the turn",
    ].filter(Boolean);
    return [parts.length && capital(`this step ${parts.join(", and ")}.`), step.warning].filter(Boolean).join(" ");
  }

  draw() {
    const { signs: markers, last } = this.position;
    const now = this.made ? { marks: {}, ghosts: {}, futures: {}, rays: [] } : markers;
    const marks = structuredClone(now.marks);
    const mark = (square, name) => square && (marks[square] ??= []).push(name);
    const ghosts = { ...now.ghosts };
    const rays = [...now.rays, ...(this.made ? [] : this.arrows)];
    for (const step of this.made ? [this.made] : last) {
      for (const square of [step.origin, step.target]) mark(square, "last");
      for (const square of Object.keys(step.removes)) if (!step.changes[square]) mark(square, "emptied");
    }
    for (const square of this.blamed) mark(square, "blamed");
    if (this.selected?.[0] !== "@") mark(this.selected, "selected");
    const [pointed] = this.#stepsTo(this.board.pointed ?? "");
    for (const step of this.#stepsOf(this.selected)) {
      const removed = Object.keys(step.removes);
      mark(step.target, "target");
      if (step.warning) mark(step.target, "risky");
      if (removed.length || step.swaps) mark(step.target, step.swaps ? "swap" : "takes");
      if (!pointed) for (const square of removed) if (square !== step.target) mark(square, "menaced");
    }
    if (pointed) {
      mark(pointed.target, "pointed");
      for (const square of Object.keys(pointed.removes)) mark(square, "doomed");
      for (const square of pointed.petrifies) {
        mark(square, "stone");
        rays.push([landing(pointed), square, "gaze"]);
      }
      if (!this.men[pointed.target] && !stays(pointed)) ghosts[pointed.target] = pointed.arrives;
      if (pointed.swaps) rays.push([pointed.origin, pointed.target, "swap"], [pointed.target, pointed.origin, "swap"]);
    }
    this.board.draw({ men: this.men, marks, ghosts, futures: now.futures, notes: markers.notes, rays });
  }
}
