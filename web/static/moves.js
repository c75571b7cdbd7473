// The list of moves, with its comments and variations, and the buttons that step through it.

import { button, h, icon, refill } from "./dom.js";
import { glyphs, remark } from "./notes.js";

const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const LAST_JUDGEMENT = 6; // of the glyphs
const MAX_NESTING = 20;
const PATIENCE_MS = 2000;

export const nodesById = (state) => new Map(state.nodes.map((node) => [node.id, node]));

/** A node and those that follow it on its own line. */
export function lineFrom(node, nodes) {
  const line = [];
  for (let next = node; next; next = nodes.get(next.children[0])) line.push(next);
  return line;
}

export function moveList(view) {
  const list = h(".moves", { role: "log", "aria-label": "Moves", "aria-live": "off" });
  let nodes, at, head;
  let awaitedUntil = 0; // while the server has yet to show `at`

  const step = (node) => {
    const text = node.san + (MARKS[node.mark] ?? "") + glyphs(node.nags.filter((nag) => !node.mark || nag > LAST_JUDGEMENT));
    return h(`button.step.${node.mark}`, { type: "button", tabindex: -1, "data-node": node.id, onclick: () => view(node.id) }, text);
  };
  const rivals = (node) => {
    const [first, ...others] = nodes.get(node.parent).children;
    return first === node.id ? others.map((id) => nodes.get(id)) : [];
  };

  function variation(first, depth) {
    if (depth > MAX_NESTING) return h("span.variation", {}, step(first), "…");
    const parts = lineFrom(first, nodes).map((node) => [
      remark(node.before),
      (node === first || (node.white && !node.continues)) && h("span.count", {}, `${node.number}${node.white ? "." : "…"}`),
      step(node),
      remark(node.comment),
      rivals(node).map((other) => variation(other, depth + 1)),
    ]);
    return h("span.variation", {}, parts);
  }

  function table(root) {
    const rows = [root.comment && h(".aside", {}, remark(root.comment))];
    let row = null;
    for (const node of lineFrom(root, nodes).slice(1)) {
      if (node.before) rows.push(h(".aside", {}, remark(node.before)));
      if (!row || node.before || (node.white && !node.continues)) {
        rows.push((row = h(".move", {}, h("span.count", {}, node.number), h("span"), h("span"))));
      }
      row.children[node.white ? 1 : 2].append(step(node));
      const advice = node.mark && h(`span.comment.${node.mark}`, {}, `${node.mark}: ${node.better} was best.`);
      const asides = [advice, remark(node.comment), ...rivals(node).map((other) => variation(other, 0))].filter(Boolean);
      if (asides.length) {
        rows.push(h(".aside", {}, asides));
        row = null;
      }
    }
    return rows;
  }

  const jumps = {
    Home: ["First position", "M6 5v14M18 5l-8 7 8 7", () => 0],
    ArrowLeft: ["Previous position", "M15 5l-8 7 8 7", () => nodes.get(at).parent],
    ArrowRight: ["Next position", "M9 5l8 7-8 7", () => nodes.get(at).children[0]],
    End: ["Last position", "M18 5v14M6 5l8 7-8 7", () => head],
  };
  /** Obey a key, if it is one of these. `at` runs ahead of the server, so that quick presses all count. */
  function jump(key) {
    const id = jumps[key]?.[2]();
    if (id != null && id !== at) {
      awaitedUntil = performance.now() + PATIENCE_MS;
      view((at = id));
    }
    return Object.hasOwn(jumps, key);
  }
  const buttons = Object.entries(jumps).map(([key, [label, path]]) => button(icon(path), () => jump(key), { "aria-label": label, title: label, "data-repeats": true }));

  return {
    list,
    buttons,
    jump,
    show(state) {
      [nodes, head] = [nodesById(state), state.head];
      if (at === state.position.node || !nodes.has(at) || performance.now() > awaitedUntil) [at, awaitedUntil] = [state.position.node, 0];
      refill(list, state.nodes, () => table(nodes.get(0)));
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const current = list.querySelector(`[data-node="${at}"]`);
      current?.setAttribute("aria-current", "step");
      list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
    },
  };
}
