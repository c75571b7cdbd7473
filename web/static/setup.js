// The dialog that starts a game.

import { diagramUrl, startGame } from "./api.js";
import { button, dialog, fill, h, prose } from "./dom.js";

const USUAL_LEVEL = 3;
const CLOCKS = [[3, 2], [5, 3], [10, 5], [15, 10], [30, 20]];

const option = (value, label) => h("option", { value }, label);

function seatRow(title, levels, changed) {
  const names = Array.from({ length: levels }, (_, index) => option(index + 1, `Engine, level ${index + 1}`));
  const who = h("select", { "aria-label": title, onchange: changed }, option(0, "Person"), names);
  const name = h("input", { type: "text", maxlength: 80, placeholder: "Name", "aria-label": `${title}: name` });
  return { who, name, element: h(".row", {}, h("span", {}, title), who, name) };
}

function clockRow() {
  const number = (label, value, min, max) => h("input", { type: "number", value, min, max, step: "any", required: true, "aria-label": label });
  const [minutes, increment] = [number("Minutes", 10, 0.05, 1440), number("Increment in seconds", 5, 0, 3600)];
  const own = h(".own", { hidden: true }, minutes, "min +", increment, "s");
  const presets = CLOCKS.map(([base, gain]) => option(`${base} ${gain}`, `${base} min + ${gain} s`));
  const choice = h("select", { "aria-label": "Clock" }, option("", "No clock"), presets, option("own", "Other…"));
  choice.addEventListener("change", () => {
    own.hidden = minutes.disabled = increment.disabled = choice.value !== "own";
    if (choice.value && own.hidden) [minutes.value, increment.value] = choice.value.split(" ");
  });
  return {
    element: h(".row", {}, h("span", {}, "Clock"), choice, own),
    read: () => (choice.value ? { seconds: minutes.value * 60, increment: Number(increment.value) } : null),
  };
}

/** `fen` is the position to play from, if not the start. */
export function openSetup(rules, fen = null) {
  const count = rules.seats.length;
  let level = Math.min(Number(localStorage.level) || USUAL_LEVEL, rules.levels);
  const modes = {
    "Play White": (index) => index === 0,
    "Play Black": (index) => index === count / 2,
    [count > 2 ? "Four people" : "Two people"]: () => true,
    "Watch": () => false,
  };
  const seats = rules.seats.map((title) => seatRow(title, rules.levels, reflect));
  const tabs = Object.entries(modes).map(([label, isPerson]) => button(label, () => seat(isPerson)));
  const clock = clockRow();
  const fault = h("p.fault", { role: "alert" });

  function seat(isPerson) {
    seats.forEach((row, index) => (row.who.value = isPerson(index) ? 0 : level));
    reflect();
  }
  function reflect(event) {
    if (Number(event?.target.value)) localStorage.level = level = Number(event.target.value);
    seats.forEach((row) => (row.name.hidden = row.who.value !== "0"));
    Object.values(modes).forEach((isPerson, at) => {
      tabs[at].ariaPressed = seats.every((row, index) => (row.who.value === "0") === isPerson(index));
    });
  }
  const begin = (wanted) => startGame({ variant: rules.name, fen, ...wanted }).catch((error) => fill(fault, error.message));
  function onsubmit(event) {
    event.preventDefault();
    const chosen = seats.map((row) => ({ level: Number(row.who.value), name: row.name.hidden ? "" : row.name.value }));
    begin({ seats: chosen, control: clock.read() });
  }

  seat(modes["Play White"]);
  const editor = `#/editor/${encodeURIComponent(rules.name)}?${new URLSearchParams(fen ? { fen } : {})}`;
  dialog(
    `New game of ${rules.heading}`,
    h(
      ".setup",
      {},
      h(
        ".about",
        {},
        h("img", { src: diagramUrl(rules.name, { plain: true, fen: fen ?? "" }), alt: "The starting position" }),
        h("p.dim", {}, rules.shuffled && !fen ? "The back ranks will be shuffled." : prose(rules.idea)),
      ),
      h(
        "form",
        { onsubmit, oninput: () => fill(fault) },
        h("h2", {}, rules.heading),
        h("p", {}, rules.summary),
        h(".tabs", { role: "group", "aria-label": "Who plays" }, tabs),
        seats.map((row) => row.element),
        clock.element,
        fault,
        h("button.primary", { autofocus: true }, "Play"),
        h(".buttons", {}, button("Analysis board", () => begin({})), h("a.button", { href: editor }, "Position editor")),
      ),
    ),
  );
}
