// One side's bar: its seats, its clock, its counts, and its men in hand.

import { pieceImage } from "./board.js";
import { h, refill } from "./dom.js";

const LOW_SECONDS = 20;

export function clockText(seconds) {
  const tenths = seconds < 10 ? `.${Math.floor(seconds * 10) % 10}` : "";
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}${tenths}`;
}

export function playerBar(rules, colour, mover) {
  const side = colour ? "Black" : "White";
  const [seats, counts, hand] = [h(".seats"), h(".counts"), h(".hand", { role: "group", "aria-label": `${side}'s hand` })];
  const clock = h(".clock", { role: "timer", "aria-label": `${side}'s clock` });
  const element = h(`.player.${side.toLowerCase()}`, {}, h(".who", {}, seats, counts), hand, clock);

  function seat({ name, title, due }, index, all) {
    const role = all.length > 1 ? title.split(" ").at(-1) : "";
    return h(`span.seat.${role}`, { "data-due": due, title }, h("i"), role && !name.includes(title) && h("small", {}, role), name);
  }
  function tally({ text, piece, state }) {
    return h(`span.tally.${state}`, { title: piece && rules.pieces[piece].name }, piece && pieceImage(rules, piece), text);
  }
  function pocket([symbol, count]) {
    const attributes = {
      type: "button",
      "data-key": symbol,
      "aria-label": `${rules.pieces[symbol].title}, ${count} in hand`,
      onpointerdown: (event) => !event.currentTarget.disabled && mover.takeFromHand(symbol, event),
      onclick: (event) => event.detail === 0 && mover.takeFromHand(symbol),
    };
    return h("button.pocket", attributes, pieceImage(rules, symbol), count > 1 && h("b", {}, count));
  }

  return {
    element,
    show({ seats: all, tags, position }) {
      const own = all.filter((each) => each.colour === colour);
      const alone = { name: (tags[side] ?? "?") === "?" ? side : tags[side], title: side, due: !position.ending && position.white === !colour };
      const [tallies, taken, held] = [position.signs.tallies[colour], position.taken[colour], position.signs.hands[colour]];
      refill(seats, [own, alone], () => (own.length ? own : [alone]).map(seat));
      refill(counts, [tallies, taken], () => (tallies.length ? tallies.map(tally) : taken.map((symbol) => pieceImage(rules, symbol, "taken"))));
      refill(hand, held, () => Object.entries(held).map(pocket));
      for (const each of hand.children) {
        each.ariaPressed = mover.selected === `@${each.dataset.key}`;
        each.disabled = !position.steps.length || position.white !== !colour;
      }
    },
    /** `elapsed` is the seconds since the server read the clocks. */
    tick(clocks, elapsed) {
      clock.hidden = !clocks;
      if (!clocks) return;
      const runs = clocks.running === colour;
      const left = Math.max(0, clocks.left[colour] - (runs ? elapsed : 0));
      clock.textContent = clockText(left);
      clock.classList.toggle("running", runs);
      clock.classList.toggle("low", left < LOW_SECONDS);
    },
  };
}
