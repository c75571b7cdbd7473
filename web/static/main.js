// Chooses the view from the address.

import { fill, h } from "./dom.js";
import { editorView } from "./editor.js";
import { galleryView } from "./gallery.js";
import { gameView } from "./game.js";
import { importView, savedView } from "./saved.js";

const VIEWS = { "": galleryView, new: galleryView, game: gameView, editor: editorView, saved: savedView, import: importView };
const main = document.getElementById("main");
let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  document.querySelectorAll("dialog").forEach((box) => box.remove());
  document.title = "Tenfold";
  const root = h(".view");
  fill(main, root);
  window.scrollTo(0, 0);
  // A view may change its own address, unless the user has already gone to another.
  let address = location.hash;
  const rename = (hash) => location.hash === address && history.replaceState(null, "", (address = hash));
  try {
    const [path, query] = location.hash.slice(2).split("?");
    const [name, argument] = path.split("/").map(decodeURIComponent);
    const view = Object.hasOwn(VIEWS, name) ? VIEWS[name] : galleryView;
    await view(root, { argument, query: new URLSearchParams(query), signal, rename });
  } catch (error) {
    fill(root, h("p.fault", { role: "alert" }, error.message), h("a", { href: "#/" }, "All games"));
  }
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
function applyTheme() {
  document.documentElement.dataset.theme = localStorage.theme ?? (darkness.matches ? "dark" : "light");
}
document.getElementById("theme").addEventListener("click", () => {
  localStorage.theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  applyTheme();
});
// The second click of a double click presses nothing, whatever has come under it, but for a button that is meant to repeat.
function ignoreRepeat(event) {
  if (event.detail < 2 || !event.target.closest("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}
document.addEventListener("click", ignoreRepeat, { capture: true });
darkness.addEventListener("change", applyTheme);
window.addEventListener("hashchange", route);
applyTheme();
route();
