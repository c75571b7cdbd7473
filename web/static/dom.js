// Making elements. Strings only ever become text nodes, so nothing that a user wrote can become markup.

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children. Arrays are flattened, and what is false, null or empty is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** `h("button.primary", {onclick}, "Play")` */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  return dress(element, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

export const icon = (path) => svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));

/** Like `fill`, but only if `data` has changed; and the control with the same `data-key` keeps the focus. */
export function refill(element, data, build) {
  const signature = JSON.stringify(data);
  if (element.signature === signature) return;
  element.signature = signature;
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(element, build());
  if (key) [...element.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key)?.focus();
}

/** The manual's text, with its `code` and *stress*. */
export function prose(text) {
  return text.split(/(`[^`]+`|\*[^*\s]+\*)/).map((part, index) => {
    return index % 2 ? h(part[0] === "`" ? "code" : "em", {}, part.slice(1, -1)) : part;
  });
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A modal dialog, which leaves the page when it is closed. */
export function dialog(label, content, onclose = () => {}) {
  const close = button(icon("M6 6l12 12M18 6L6 18"), () => box.close(), { class: "close", "aria-label": "Close" });
  const box = h("dialog", { "aria-label": label }, h(".sheet", {}, content, close));
  box.addEventListener("pointerdown", (event) => event.target === box && box.close());
  box.addEventListener("close", () => {
    box.remove();
    onclose();
  });
  document.body.append(box);
  box.showModal();
  return box;
}

export const withArticle = (name) => `${/^([aeio]|u(?!ni))/i.test(name) ? "an" : "a"} ${name}`;
