// A level as a card, which can be picked, rated and kept.

import { get } from "./api.js";
import { $, catchErrors, h, label, number, openDialog } from "./dom.js";
import { exportLevels } from "./export.js";
import { focusLevel, go, imageUrl, mark, state } from "./state.js";

const ORIGINS = {
  kept: "Your pick, unchanged",
  guess: "What the taste model thinks you will like",
  relative: "A close relative of your picks",
  fresh: "Made from nothing",
  painted: "Painted by you",
};

const usualRoute = () => Number(state.routes && state.generation.playable);

// Drawing pictures is slow, so ask for the smallest of three widths that fills a card.
const cardPixels = () => [320, 448].find((width) => 3 * width >= $("view").clientWidth * devicePixelRatio) ?? 640;

// A kind that has no picture is shown as its data.
export function picture(level, width, route = 0) {
  const alt = `Level ${level.id}`;
  if (state.project.picture) {
    const src = imageUrl(`levels/${level.id}/picture`, { width, route });
    return h("img", { src, alt, draggable: false, loading: "lazy" });
  }
  const text = h("pre", { "aria-label": alt });
  catchErrors(async () => {
    const values = Object.values((await get(`levels/${level.id}`)).content);
    text.textContent = values.map((v) => (typeof v === "string" ? v : JSON.stringify(v))).join("\n");
  })();
  return text;
}

export const togglePick = (level) => mark(level, (now) => ({ picked: !now.picked }));
export const toggleFavourite = (level) => mark(level, (now) => ({ favourite: !now.favourite }));
export const rateBy = (level, step) =>
  mark(level, (now) => ({ rating: Math.min(5, Math.max(1, (now.rating || 3) + step)) }));
export const open = (view, level) => go({ view, level: level.id });

export function zoom(level, route = usualRoute()) {
  const toggle = h("input", { type: "checkbox", checked: !!route, onchange: () => zoom(level, 1 - route) });
  const actions = h(
    ".row.spread",
    {},
    h("label.row", {}, state.generation.playable && [toggle, "Show the route"]),
    h("button", { onclick: () => exportLevels([level]) }, "Export…"),
  );
  openDialog(`Level ${level.id}`, "zoom", picture(level, 1600, route), actions);
}

function tool(className, text, title, onclick) {
  return h(`button.tool.${className}`, { title, "aria-label": title, tabIndex: -1, onclick }, text);
}

// The picture alone, as a button. `refresh` shows the level's marks as they are now.
export function tile(level, width, onclick = () => togglePick(level)) {
  const button = h("button.picture", { onclick, onfocus: () => focusLevel(level) }, picture(level, width, usualRoute()));
  const element = h("article.card", { "data-level": level.id, level }, button);
  // The pointer crosses other cards on its way to Paint or Play, so the focus returns when it leaves.
  element.onpointerenter = () => focusLevel(level);
  element.onpointerleave = () => focusLevel(document.activeElement.closest(".card")?.level ?? state.level);
  element.refresh = () => {
    button.setAttribute("aria-pressed", level.picked);
    element.classList.toggle("parent", level.merit > 0);
    element.classList.toggle("disliked", level.merit < 0);
  };
  element.refresh();
  return element;
}

export function card(level, key, onclick) {
  const element = tile(level, cardPixels(), onclick);
  const heart = tool("heart", "♥", "Favourite (F)", () => toggleFavourite(level));
  const stars = [1, 2, 3, 4, 5].map((n) =>
    tool("star", "★", `Rate ${n}`, () => mark(level, (now) => ({ rating: now.rating === n ? 0 : n }))),
  );
  const { headline, levels } = state.generation;
  const isSame = (name) => levels.every(({ metrics }) => metrics[name] === levels[0].metrics[name]);
  const figures = headline.filter((name) => name in level.metrics).sort((a, b) => isSame(a) - isSame(b)).slice(0, 3);
  element.append(
    h(".figures", {}, figures.map((name) => h("span", {}, h("b", {}, number(level.metrics[name])), ` ${label(name)}`))),
    h(
      ".row.spread.tools",
      {},
      h(".row", {}, key && h("kbd", {}, `${key}`), h("span.origin", { title: ORIGINS[level.origin] }, level.origin)),
      h(".row", {}, stars),
      h(
        ".row",
        {},
        heart,
        tool("zoom", "⤢", "Zoom (Z)", () => zoom(level)),
        state.project.grid && tool("paint", "✎", "Paint and pin (E)", () => open("paint", level)),
        state.generation.playable && tool("play", "▶", "Play (P)", () => open("play", level)),
      ),
    ),
  );
  const refreshTile = element.refresh;
  element.refresh = () => {
    refreshTile();
    heart.setAttribute("aria-pressed", level.favourite);
    stars.forEach((star, n) => star.setAttribute("aria-pressed", n < level.rating));
  };
  element.refresh();
  return element;
}
