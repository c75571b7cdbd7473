// A game's page: it puts the parts together, and passes messages between them and the server.

import { analysisPanel } from "./analysis.js";
import { connect, rulesOf, startGame } from "./api.js";
import { button, fill, h, icon, refill } from "./dom.js";
import { Mover } from "./mover.js";
import { moveList, nodesById } from "./moves.js";
import { recordEditor } from "./notes.js";
import { clockText, playerBar } from "./players.js";
import { explainMarks, inspector, rulesPanel } from "./rules.js";
import { openSetup } from "./setup.js";
import { openShare } from "./share.js";

const TICK_MS = 100;
const SIDES = ["White", "Black"];
const ACTIONS = { delegate: "Let partner move", resume: "Resume", takeback: "Take back", hint: "Hint", pause: "Pause", draw: "Draw", resign: "Resign" };
const QUESTIONS = { resign: "Really resign", draw: "Both agree" };
const FLIP = "M7 20V5m-4 4l4-4 4 4M17 4v15m-4-4l4 4 4-4";

class GamePage {
  constructor(root, id, rules, send, first) {
    Object.assign(this, { id, rules, send });
    const card = inspector(rules);
    const view = (node) => send({ type: "view", node });
    const step = (text) => send({ type: "step", node: this.state.position.node, text, live: this.state.live });
    this.mover = new Mover(rules, {
      step,
      describe: card.describe,
      dropNote: card.dropNote,
      choosing: () => this.state.actions.includes("confer") && send({ type: "confer" }),
      changed: () => this.#say(null),
    });
    this.players = [0, 1].map((colour) => playerBar(rules, colour, this.mover));
    this.moves = moveList(view);
    this.editor = recordEditor(send);
    this.rulesPanel = rulesPanel(rules, card.describe);
    this.analysis = analysisPanel(rules, { send, view, step, arrows: (rays) => this.#point(rays) });
    this.status = h(".status", { role: "status" });
    this.actions = h(".actions");
    this.banner = h(".banner", { role: "status", hidden: true });
    this.stage = h(".stage", {}, this.players[1].element, this.analysis.bar, this.mover.board.element, this.players[0].element);

    const typed = h("input", { type: "text", maxlength: 80, "aria-label": "Type a move", placeholder: "Type a move", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    function onsubmit(event) {
      event.preventDefault();
      if (typed.value.trim()) step(typed.value);
      typed.value = "";
    }
    const flip = button(icon(FLIP), () => this.#turn(!this.mover.board.flipped), { "aria-label": "Flip the board", title: "Flip the board (F)", "data-repeats": true });
    const share = button("Export", () => openShare(rules, id, this.state.position.fen, this.mover.board.flipped));
    const record = h(
      ".panel.record",
      {},
      this.analysis.element,
      this.moves.list,
      this.editor.element,
      this.analysis.footer,
      h(".steps", {}, flip, this.moves.buttons),
      h(".field", {}, h("form", { onsubmit }, typed), share, button("New", () => openSetup(rules), { "aria-label": "New game" })),
    );
    const side = h(".side", {}, h(".panel.state", {}, this.banner, this.status, this.actions), card.element, record);
    fill(root, h(".game", { style: `--files:${rules.files};--ranks:${rules.ranks}` }, this.stage, side, this.rulesPanel));
    document.title = `${rules.heading} · Tenfold`;

    const people = first.seats.filter((seat) => !seat.given.level);
    const chosen = sessionStorage[`flip ${id}`];
    this.state = first;
    this.mover.show(first.position, false);
    this.#turn(chosen ? chosen === "true" : people.length > 0 && people.every((seat) => seat.colour));
    this.analysis.enable(!first.seats.length);
    this.analysis.ask();
  }

  #turn(flipped) {
    sessionStorage[`flip ${this.id}`] = flipped;
    this.stage.classList.toggle("flipped", flipped);
    this.mover.board.turn(flipped);
    this.mover.draw();
  }

  #point(rays) {
    this.mover.arrows = rays;
    this.mover.draw();
  }

  show(state) {
    const [before, { position }] = [this.state.position.node, state];
    const standing = ({ position, actions, head }) => JSON.stringify([position.node, head, actions]);
    if (standing(state) !== standing(this.state)) this.#dropRemark();
    [this.state, this.readAt] = [state, performance.now()];
    this.mover.show(position, nodesById(state).get(position.node).parent === before);
    this.moves.show(state);
    this.editor.show(state);
    this.analysis.show(state);
    explainMarks(this.rulesPanel, position.signs);
    this.#showActions();
    this.#say(this.remark);
  }

  #dropRemark() {
    [this.remark, this.mover.blamed] = [null, []];
    this.mover.arrows = this.mover.arrows.filter(([, , kind]) => kind !== "hint");
  }

  /** The clocks stop where they are, and nothing can be done until the server is back. */
  lose() {
    const { clocks, position } = this.state;
    const left = clocks?.left.map((seconds, colour) => seconds - (clocks.running === colour ? (performance.now() - this.readAt) / 1000 : 0));
    this.show({ ...this.state, lost: true, actions: [], timeouts: [], edits: [], undoable: "", clocks: clocks && { left, running: null }, position: { ...position, steps: [] } });
  }

  /** A remark stays until the next thing that is done. */
  #say(remark) {
    this.remark = remark;
    for (const player of this.players) player.show(this.state);
    this.tick();
  }

  refused({ text, squares }) {
    this.mover.blamed = squares;
    this.mover.draw();
    this.#say({ text, tone: "refusal" });
  }

  hint({ node, san, origin, target }) {
    if (node !== this.state.position.node) return;
    this.#point(target ? [[origin, target, "hint"]] : []);
    this.#say({ text: `Hint: ${san}`, tone: "advice" });
  }

  announce(...content) {
    fill(this.banner, content).hidden = !content.length;
  }

  #headline(elapsed) {
    const { position, head, ending, live, lost } = this.state;
    const side = SIDES[Number(!position.white)];
    if (lost) return "Waiting for the server";
    if (live) return position.node === head ? this.#whoseMove(elapsed) : `Not the game's position · ${this.#whoseMove(elapsed)}`;
    if (position.ending) return `${position.ending.text} (${position.ending.result})`;
    return `${side} to move${ending ? ` · the game ended ${ending.result}` : ""}`;
  }

  #whoseMove(elapsed) {
    const { seats, recess, paused, thinking } = this.state;
    if (recess) return `${recess.timeout ? "Time-out" : "Partners may discuss the promotion"}: ${clockText(Math.max(0, recess.left - elapsed))}`;
    if (paused) return "Paused";
    const due = seats.filter((seat) => seat.due && Boolean(seat.given.level) === thinking);
    if (thinking) return seats.length > 2 ? `${due[0].title} is thinking…` : "Tenfold is thinking…";
    const isAlone = seats.filter((seat) => !seat.given.level).length === 1;
    if (isAlone) return seats.length > 2 ? `Your move, as ${due[0].title}` : "Your move";
    return due.length > 1 ? `${SIDES[due[0].colour]} to move: either partner` : `${due[0].title} to move`;
  }

  tick() {
    const elapsed = (performance.now() - this.readAt) / 1000;
    const { position, clocks } = this.state;
    const headline = this.#headline(elapsed);
    const { text, tone } = this.remark ?? { text: position.ending ? "" : this.mover.warnings() || position.signs.notice, tone: "notice" };
    refill(this.status, [headline, text], () => [h(`h2.${position.ending ? "ending" : ""}`, {}, headline), text && h(`p.${tone}`, {}, text)]);
    for (const player of this.players) player.tick(clocks, elapsed);
  }

  #showActions() {
    const { actions, timeouts, position, head, seats, live, control, tags } = this.state;
    const halted = actions.includes("resume");
    const leaving = position.steps.filter((step) => !step.target);
    const people = new Set(seats.filter((seat) => !seat.given.level).map((seat) => seat.colour));
    const resigner = people.size > 1 && SIDES[seats.find((seat) => seat.due)?.colour];
    const act = (type) => {
      const whose = type === "resign" && resigner ? ` for ${resigner}` : "";
      const label = ACTIONS[type] + whose;
      const plain = button(label, () => {
        if (QUESTIONS[type] && plain.textContent === label) fill(plain, `${QUESTIONS[type]}${whose}?`).className = "danger";
        else this.send({ type });
      }, { "data-key": type, onblur: () => fill(plain, label).classList.remove("danger") });
      plain.disabled = !actions.includes(type) || (type === "hint" && position.node !== head);
      return plain;
    };
    const always = live && seats.some((seat) => !seat.given.level) ? ["takeback", "hint"] : [];
    const again = () => startGame({ variant: this.rules.name, fen: tags.FEN, control, seats: [1, 0].flatMap((colour) => seats.filter((seat) => seat.colour === colour).map((seat) => seat.given)) });
    refill(this.actions, [actions, timeouts, leaving, resigner, live, position.node === head], () => [
      leaving.map((step) => button(`Refuge: ${this.rules.pieces[step.arrives].name}`, () => this.mover.make(step), { "data-key": step.text })),
      Object.keys(ACTIONS).filter((type) => actions.includes(type) || always.includes(type)).map(act),
      [...new Set(halted ? [] : timeouts)].map((seconds) => {
        const label = `Time-out ${seconds / 60} min ×${timeouts.filter((each) => each === seconds).length}`;
        return button(label, () => this.send({ type: "timeout", seconds }), { "data-key": seconds });
      }),
      !live && seats.length > 0 && button("Rematch", () => again().catch((error) => this.announce(error.message)), { class: "primary" }),
    ]);
  }

  key(event) {
    if (event.target.closest("input[type=text], textarea, select, dialog, .rules") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.toLowerCase() === "f") this.#turn(!this.mover.board.flipped);
    else if (event.key === "Escape") this.mover.select(null);
    else if (this.moves.jump(event.key)) event.preventDefault();
  }
}

export function gameView(root, { argument: id, signal }) {
  let page = null;
  let queue = Promise.resolve(); // the first message must wait for the rules, and the others for it
  const fail = (text) => fill(root, h("p.fault", { role: "alert" }, text), h("a", { href: "#/saved" }, "Saved games"));
  const inOrder = (handler) => (message) => {
    queue = queue.then(() => signal.aborted || handler(message)).catch((error) => {
      console.error(error);
      fail(error.message);
    });
  };
  const handlers = {
    async state(state) {
      page ??= new GamePage(root, id, await rulesOf(state.variant), socket.send, state);
      page.show(state);
    },
    refused: (message) => page.refused(message),
    hint: (message) => page.hint(message),
    lines: (message) => page.analysis.lines(message),
    verdicts: (message) => page.analysis.verdicts(message),
    reviewing: (message) => page.analysis.reviewing(message),
    compiling: ({ done, total, seconds }) =>
      page.announce(
        h("p", {}, `Compiling the engine for this machine, once only: ${done} of ${total} parts, ${seconds} s. Until then levels 1 to 3 play weakly, and the others wait.`),
        h("progress", { value: done + 0.3, max: total + 0.3, "aria-label": "Compiling" }),
      ),
    ready: () => page.announce(),
    unsaved: ({ text }) => page.announce(h("p", {}, text)),
    closed: ({ text }) => fail(text),
    opened() {
      page?.announce();
      page?.analysis.ask();
      page?.analysis.reviewing({ done: 0, total: 0 });
    },
    lost() {
      if (!page) return fail("The server does not answer. Is tenfold play still running?");
      page.announce(h("p", {}, "The server has gone. The game is saved, and goes on here when tenfold play is started again."));
      page.lose();
    },
  };
  const socket = connect(id, Object.fromEntries(Object.entries(handlers).map(([type, handler]) => [type, inOrder(handler)])));
  const timer = setInterval(() => page?.tick(), TICK_MS);
  document.addEventListener("keydown", (event) => page?.key(event), { signal });
  signal.addEventListener("abort", () => {
    socket.close();
    clearInterval(timer);
  });
}
