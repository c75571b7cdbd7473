// A record's comments and annotation glyphs, as people read them, and the controls that change the record.

import { button, h, refill } from "./dom.js";

const GLYPHS = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: " =", 11: " =", 13: " ∞", 14: " ⩲", 15: " ⩱", 16: " ±", 17: " ∓",
  18: " +−", 19: " −+", 22: " ⨀", 23: " ⨀", 32: " ⟳", 33: " ⟳", 36: " ↑", 37: " ↑", 40: " →", 41: " →", 132: " ⇆", 133: " ⇆", 146: " N",
};
const COMMANDS = /\[%(\w+)\s+([^\]]*)\]/g;
const EDITS = { comment: "Comment", promote: "Promote variation", delete: "Delete from here" };
const MAX_COMMENT = 2000;

export const glyphs = (nags) => nags.map((nag) => GLYPHS[nag] ?? ` $${nag}`).join("");

const wordsOf = (comment) => comment.replace(COMMANDS, "").trim();

/** A comment's words, after any score and clock that it embeds. */
export function remark(comment) {
  const figures = [...comment.matchAll(COMMANDS)].flatMap(([, name, value]) => {
    if (name === "eval") return h("small", { title: "Score" }, value.split(",")[0].replace(/^\d/, "+$&"));
    return name === "clk" ? h("small", { title: "Time left" }, value.replace(/^0+:/, "")) : [];
  });
  return (figures.length > 0 || wordsOf(comment)) && h("span.comment", {}, figures, wordsOf(comment));
}

export function recordEditor(send) {
  const buttons = h(".buttons");
  const text = h("textarea", { rows: 3, "aria-label": "Comment" });
  const form = h("form", { hidden: true, onsubmit }, text, h(".buttons", {}, h("button.primary", {}, "Save"), button("Cancel", close)));
  let viewed, edited;

  function open() {
    edited = viewed;
    text.value = wordsOf(edited.comment);
    text.maxLength = Math.max(MAX_COMMENT, text.value.length);
    form.hidden = false;
    text.focus();
  }
  function close() {
    form.hidden = true;
  }
  function onsubmit(event) {
    event.preventDefault();
    send({ type: "comment", node: edited.id, text: [...(edited.comment.match(COMMANDS) ?? []), text.value].join(" ") });
    close();
  }

  return {
    element: h(".edits", {}, buttons, form),
    show({ nodes, position, edits, undoable }) {
      viewed = nodes.find((node) => node.id === position.node);
      const control = ([type, label]) =>
        button(label, () => (type === "comment" ? open() : send({ type, node: viewed.id })), { "data-key": type, disabled: !edits.includes(type) });
      refill(buttons, [edits, undoable], () => [
        Object.entries(EDITS).map(control),
        button("Undo", () => send({ type: "undo" }), { "data-key": "undo", disabled: !undoable, title: undoable && `Undo ${undoable}` }),
      ]);
    },
  };
}
