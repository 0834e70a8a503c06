// The views that are cards: a generation, and the favourites.

import { get } from "./api.js";
import { card, open, rateBy, toggleFavourite, togglePick, zoom } from "./cards.js";
import { ARROWS, count, h } from "./dom.js";
import { exportLevels } from "./export.js";
import { state } from "./state.js";

// Keys that act on the card in focus, in any view that has cards.
export function cardKeys(key) {
  const { level, project, generation } = state;
  if (key in ARROWS) return moveFocus(...ARROWS[key]);
  const action = {
    f: toggleFavourite,
    z: zoom,
    "+": () => rateBy(level, 1),
    "=": () => rateBy(level, 1),
    "-": () => rateBy(level, -1),
    e: project.grid && (() => open("paint", level)),
    p: generation.playable && (() => open("play", level)),
  }[key];
  if (action) action(level);
  return !!action;
}

function moveFocus(dx, dy) {
  const buttons = [...document.querySelectorAll("#view .picture")];
  const from = buttons.includes(document.activeElement) && document.activeElement.getBoundingClientRect();
  const distance = (button) => {
    const { x, y } = button.getBoundingClientRect();
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    return ahead > 8 ? ahead + 3 * Math.abs((x - from.x) * dy + (y - from.y) * dx) : Infinity;
  };
  const reachable = from ? buttons.filter((button) => distance(button) < Infinity) : buttons;
  (from ? reachable.sort((a, b) => distance(a) - distance(b)) : reachable)[0]?.focus();
  return true;
}

export function gallery() {
  const { levels } = state.generation;
  const cards = levels.map((level, n) => card(level, n < 9 && n + 1));
  return {
    element: h(".gallery", {}, cards),
    keys(key) {
      const level = /^[1-9]$/.test(key) && levels[key - 1];
      if (level) togglePick(level);
      return !!level || cardKeys(key);
    },
  };
}

export async function favourites() {
  const levels = await get("favourites");
  const empty = h("p.empty", {}, "Nothing here yet. Press ♥ on a level to keep it, whatever you breed next.");
  const bar = h(
    ".row.spread.bar",
    {},
    h("h2", {}, count(levels.length, "favourite")),
    h("button", { onclick: () => exportLevels(levels), disabled: !levels.length }, "Export all…"),
  );
  const cards = levels.map((level) => card(level, null, () => zoom(level)));
  const element = h(".column", {}, bar, levels.length ? h(".gallery", {}, cards) : empty);
  return { element, keys: cardKeys, exported: () => get("favourites") };
}
