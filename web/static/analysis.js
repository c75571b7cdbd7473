// The evaluation bar, the engine's lines, and the graph of a whole game.

import { button, fill, h, refill, svg } from "./dom.js";
import { lineFrom, nodesById } from "./moves.js";

const USUAL_LINES = 3;
const [WIDTH, HEIGHT] = [300, 70];

function graph(line, at, view) {
  const x = (index) => (WIDTH * index) / Math.max(1, line.length - 1);
  const y = (node) => HEIGHT / 2 - 0.46 * HEIGHT * node.score.lean;
  const scored = line.map((node, index) => ({ node, x: x(index) })).filter(({ node }) => node.score);
  const outline = `M${scored[0].x} ${HEIGHT}${scored.map((point) => `L${point.x} ${y(point.node)}`).join("")}V${HEIGHT}z`;
  const here = line.findIndex((node) => node.id === at);
  function onclick(event) {
    const box = event.currentTarget.getBoundingClientRect();
    view(line[Math.round(((event.clientX - box.left) / box.width) * (line.length - 1))].id);
  }
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "White's evaluation through the game", onclick },
    svg("path", { class: "area", d: outline }),
    svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    here >= 0 && svg("path", { class: "here", d: `M${x(here)} 0V${HEIGHT}` }),
    scored.filter(({ node }) => node.mark).map(({ node, x: cx }) => svg("circle", { class: node.mark, cx, cy: y(node), r: 3 }, svg("title", {}, `${node.san}: ${node.mark}`))),
  );
}

/** `on` has `send(message)`, `view(id)`, `step(text)` and `arrows(rays)`. */
export function analysisPanel(rules, on) {
  const [level, figure] = [h("div"), h("span")];
  const bar = h(".bar", { role: "meter", "aria-label": "Evaluation", "aria-valuemin": -1, "aria-valuemax": 1 }, level, figure);
  const toggle = h("input", { type: "checkbox", role: "switch", onchange: ask });
  const numbers = Array.from({ length: rules.lines }, (_, index) => h("option", { value: index + 1 }, `${index + 1} ${index ? "lines" : "line"}`));
  const count = h("select", { "aria-label": "Lines", onchange: ask }, numbers);
  const [work, lines, verdicts, chart] = [h("span.dim"), h(".engine-lines"), h(".verdicts"), h(".graph")];
  const review = button("Review the game", () => on.send({ type: "review" }));
  const element = h(".analysis", {}, h("header", {}, h("label", {}, toggle, "Engine"), work, count), lines, verdicts);
  let node;
  count.value = USUAL_LINES;

  function ask() {
    clear();
    on.send({ type: "analyse", lines: toggle.checked ? Number(count.value) : 0 });
  }
  function clear() {
    bar.style.visibility = count.style.visibility = toggle.checked ? "" : "hidden";
    lines.style.setProperty("--lines", toggle.checked ? count.value : 0);
    refill(lines, null, () => []);
    fill(work);
    fill(verdicts);
    on.arrows([]);
  }

  return {
    element,
    bar,
    footer: h(".review", {}, chart, review),
    ask,
    enable: (wanted) => (toggle.checked = wanted),
    show(state) {
      if (node !== state.position.node) clear();
      node = state.position.node;
      const nodes = nodesById(state);
      const line = lineFrom(nodes.get(0), nodes);
      refill(chart, [line.map((each) => each.score), node], () => line.length > 1 && line.some((each) => each.score) && graph(line, node, on.view));
      review.hidden = line.length < 2 || line.every((each) => each.score);
    },
    lines(found) {
      if (found.node !== node || !toggle.checked) return;
      level.style.height = `${50 + 50 * found.score.lean}%`;
      bar.ariaValueNow = found.score.lean;
      bar.ariaValueText = found.score.text;
      fill(figure, found.score.text.replace(/^[+-](\d+\.\d)\d/, "$1")).className = found.score.lean < 0 ? "behind" : "";
      fill(work, found.depth && `depth ${found.depth} · ${Math.round(found.speed / 1000)} kn/s`);
      refill(lines, found.lines, () =>
        found.lines.map((line, index) => button([h("b", {}, line.score.text), line.san], () => on.step(line.text), { "data-key": index, title: line.san })),
      );
      on.arrows(found.lines.map((line, index) => [line.origin, line.target, index ? "other" : "best"]).filter((ray) => ray[1]));
    },
    verdicts(found) {
      if (found.node !== node || !toggle.checked) return;
      fill(verdicts, found.steps.map((step) => button([h("b", {}, step.san), step.verdict], () => on.step(step.text))));
    },
    reviewing({ done, total }) {
      review.disabled = done < total;
      fill(review, done < total ? `Reviewing, ${done} of ${total}` : "Review the game");
    },
  };
}
