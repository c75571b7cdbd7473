// The squares and men on screen, and the pointer and keys upon them. It reports squares, and decides nothing.

import { fill, h, refill, svg } from "./dom.js";

const FILES = "abcdefghij";
const DRAG_PIXELS = 4;
const SLIDE_MS = 160;
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const pieceImage = (rules, symbol, classes = "") =>
  h(`img.${classes}`, { src: rules.pieces[symbol].picture, alt: "", draggable: "false" });

/** Whether a step's man stays on its origin, as one does that captures without moving. */
export const stays = ({ origin, target, rook, changes }) => Boolean(origin && target && !rook) && !changes[target] && changes[origin] !== null;

/** Where a step's man stands afterwards. */
export const landing = (step) => (stays(step) ? step.origin : step.target);

export class Board {
  /** `on` has `press(square)`, which says whether the man may be dragged, `release(from, to)`, `point(square)` and `cancel()`. */
  constructor(rules, on) {
    this.rules = rules;
    this.on = on;
    this.cells = new Map();
    this.grid = h(".grid", { role: "grid", "aria-label": "Board. Arrow keys move, and Enter picks a square." });
    this.lines = svg("svg", { class: "lines", viewBox: `0 0 ${rules.files} ${rules.ranks}`, "aria-hidden": "true" });
    this.element = h(".board", {}, this.grid, this.lines);
    for (let rank = 0; rank < rules.ranks; rank++) {
      for (let file = 0; file < rules.files; file++) {
        const square = FILES[file] + (rank + 1);
        const shade = rules.holes.includes(square) ? "hole" : (file + rank) % 2 ? "light" : "dark";
        const cell = h(`.cell.${shade}`, { role: "gridcell", tabindex: -1, "data-square": square });
        cell.addEventListener("focus", () => this.#focused(square));
        this.cells.set(square, cell);
      }
    }
    this.cursor = FILES[rules.files >> 1] + Math.min(2, rules.ranks);
    this.cells.get(this.cursor).tabIndex = 0;
    this.grid.addEventListener("pointerdown", (event) => this.#pressed(event));
    // A click takes no focus, so that the arrow keys still step through the game.
    this.grid.addEventListener("mousedown", (event) => event.preventDefault());
    this.grid.addEventListener("pointermove", (event) => this.#pointAt(this.squareAt(event)));
    this.grid.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.#pointAt(null));
    this.grid.addEventListener("keydown", (event) => this.#key(event));
    this.turn(false);
  }

  /** Put Black, or White, at the bottom. */
  turn(flipped) {
    this.flipped = flipped;
    const hadFocus = this.grid.contains(document.activeElement);
    const { files, ranks } = this.rules;
    const rows = Array.from({ length: ranks }, (_, y) => {
      const cells = Array.from({ length: files }, (_, x) => {
        const square = this.#squareOn(x, y);
        const cell = this.cells.get(square);
        cell.dataset.file = y === ranks - 1 ? square[0] : "";
        cell.dataset.rank = x === 0 ? square.slice(1) : "";
        return cell;
      });
      return h(".rank", { role: "row" }, cells);
    });
    fill(this.grid, rows);
    if (hadFocus) this.focus();
  }

  #squareOn(x, y) {
    const { files, ranks } = this.rules;
    if (x < 0 || y < 0 || x >= files || y >= ranks) return null;
    return this.flipped ? FILES[files - 1 - x] + (y + 1) : FILES[x] + (ranks - y);
  }

  /** A square's column and row on the screen. */
  place(square) {
    const [file, rank] = [FILES.indexOf(square[0]), square.slice(1) - 1];
    return this.flipped ? [this.rules.files - 1 - file, rank] : [file, this.rules.ranks - 1 - rank];
  }

  squareAt({ clientX, clientY }) {
    const box = this.grid.getBoundingClientRect();
    const size = box.width / this.rules.files;
    return this.#squareOn(Math.floor((clientX - box.left) / size), Math.floor((clientY - box.top) / size));
  }

  /** All but `men` may be left out. `rays` are [from, to, kind], and the rest are by square. */
  draw({ men, marks = {}, ghosts = {}, futures = {}, notes = {}, rays = [] }) {
    for (const [square, cell] of this.cells) {
      const [man, ghost, future] = [men[square], ghosts[square], futures[square]];
      if (cell.dataset.piece !== (man ?? "")) {
        cell.dataset.piece = man ?? "";
        fill(cell, man && pieceImage(this.rules, man, "man"), h(".markers"));
      }
      refill(cell.lastChild, [ghost, future], () => [
        ghost && pieceImage(this.rules, ghost, "ghost"),
        future && pieceImage(this.rules, future, "future"),
      ]);
      const own = marks[square] ?? [];
      cell.dataset.marks = own.join(" ");
      cell.ariaSelected = own.includes("selected");
      const words = [square, man && this.rules.pieces[man].title, own.includes("target") && "legal target", notes[square]];
      cell.ariaLabel = words.filter(Boolean).join(", ");
    }
    refill(this.lines, [rays, this.flipped], () => rays.map((ray) => this.#ray(...ray)));
  }

  #ray(from, to, kind) {
    const [x, y] = this.place(to).map((each) => each + 0.5);
    if (!from || from === to) return svg("circle", { cx: x, cy: y, r: 0.42, class: `ray ${kind}` });
    const [fromX, fromY] = this.place(from).map((each) => each + 0.5);
    const length = Math.hypot(x - fromX, y - fromY);
    const transform = `translate(${fromX} ${fromY}) rotate(${(Math.atan2(y - fromY, x - fromX) * 180) / Math.PI})`;
    const shaft = svg("path", { d: `M.3 0H${length - 0.42}` });
    const head = svg("path", { class: "head", d: `M${length - 0.42} -.25l.4 .25l-.4 .25z` });
    return svg("g", { class: `ray ${kind}`, transform }, shaft, head);
  }

  /** Show a step that has just been drawn: its man slides in, if it moves, and those that it removed fade. */
  animate(step, slides = true) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    if (slides && step.origin && step.target && !stays(step)) this.#slide(step.origin, step.target);
    if (step.swaps) this.#slide(step.target, step.origin);
    for (const [square, symbol] of Object.entries(step.removes)) {
      const image = pieceImage(this.rules, symbol, "fading");
      this.cells.get(square).prepend(image);
      image.animate({ opacity: [0.9, 0], scale: [1, 0.6] }, 2 * SLIDE_MS).onfinish = () => image.remove();
    }
  }

  #slide(from, to) {
    const [[x, y], [toX, toY]] = [this.place(from), this.place(to)];
    const frames = { translate: [`${(x - toX) * 100}% ${(y - toY) * 100}%`, "0 0"], zIndex: [3, 3] };
    this.cells.get(to).querySelector(".man")?.animate(frames, { duration: SLIDE_MS, easing: "ease-out" });
  }

  /** Carry a picture under the pointer from a press on `source`, and tell `drop` the square where it is let go. */
  drag(event, source, drop) {
    const size = this.grid.clientWidth / this.rules.files;
    const carried = h("img.carried", { src: source.src, alt: "", width: size, height: size });
    const over = new AbortController();
    const listen = (name, handler) => window.addEventListener(name, handler, { signal: over.signal });
    const finish = (last) => {
      const wasCarried = carried.isConnected;
      over.abort();
      carried.remove();
      source.classList.remove("lifted");
      if (last.type === "pointerup") drop(wasCarried ? this.squareAt(last) : null, wasCarried);
    };
    listen("pointermove", (move) => {
      if (!carried.isConnected && Math.hypot(move.clientX - event.clientX, move.clientY - event.clientY) < DRAG_PIXELS) return;
      if (!carried.isConnected) document.body.append(carried);
      source.classList.add("lifted");
      carried.style.translate = `${move.clientX - size / 2}px ${move.clientY - size / 2}px`;
    });
    listen("pointerup", finish);
    listen("pointercancel", finish);
  }

  #pressed(event) {
    const square = this.squareAt(event);
    if (event.button) return this.on.cancel();
    if (!square) return;
    document.activeElement?.blur();
    this.#pointAt(square);
    const man = this.on.press(square) && this.cells.get(square).querySelector(".man");
    if (man) this.drag(event, man, (target, wasCarried) => this.on.release(square, wasCarried ? target : square));
  }

  #pointAt(square) {
    if (square !== this.pointed) this.on.point((this.pointed = square));
  }

  #focused(square) {
    this.cells.get(this.cursor).tabIndex = -1;
    this.cells.get((this.cursor = square)).tabIndex = 0;
    this.#pointAt(square);
  }

  focus(square = this.cursor) {
    this.cells.get(square).focus({ preventScroll: true });
  }

  #key(event) {
    if (event.key === "Enter" || event.key === " ") {
      const square = this.cursor;
      if (this.on.press(square)) this.on.release(square, square);
    } else if (event.key === "Escape") {
      this.on.cancel();
    } else if (KEYS[event.key]) {
      const [[x, y], [dx, dy]] = [this.place(this.cursor), KEYS[event.key]];
      this.focus(this.#squareOn(x + dx, y + dy) ?? this.cursor);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
