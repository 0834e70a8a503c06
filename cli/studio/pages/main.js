// Starts the page, and shows whatever its address names.

import { get, isSearching, search } from "./api.js";
import { $, catchErrors, count, fill, h, openDialog, showMessage } from "./dom.js";
import { exportLevels } from "./export.js";
import { favourites, gallery } from "./gallery.js";
import { galleryOf, goBack, goForward, showHistory } from "./history.js";
import { showLevel, showTaste } from "./insight.js";
import { map } from "./map.js";
import { paint } from "./paint.js";
import { play } from "./play.js";
import { showRecipe } from "./recipe.js";
import { breed, events, go, marksSaved, parents, state } from "./state.js";

const VIEWS = { gallery, map, paint, play, favourites };
const KEYS = {
  Anywhere: [["B", "Breed"], ["[ ]", "Earlier, later generation"], ["X", "Export"], ["Esc", "Cancel a search"]],
  Gallery: [["1–9", "Pick"], ["Arrows, Space", "Move, pick"], ["+ −", "Rate"], ["F", "Favourite"], ["Z", "Zoom"], ["E", "Paint"], ["P", "Play"]],
  Paint: [["1–6", "Choose a tool"], ["Arrows, Space", "Move, paint or mark a corner"], ["U", "Undo"]],
  Play: [["Arrows, WASD", "Move"], ["M", "Zoom"], ["R", "Restart"], ["G", "Give up"], ["N", "Next level"]],
};
let shown = null;
let turns = 0;

function availableViews() {
  const { project, generation } = state;
  const needs = { map: generation.traits.length > 1, paint: project.grid, play: generation.playable };
  return Object.keys(VIEWS).filter((view) => needs[view] ?? true);
}

// Everything is fetched before anything changes, and a newer address overtakes an older one.
async function load() {
  const turn = ++turns;
  const [view, named, levelId] = location.hash.slice(1).split("/");
  const { generations } = await get("generations");
  const latest = generations.findLast(({ map, base }) => !map && base === state.project.base);
  const id = generations.find(({ id }) => id === Number(named))?.id ?? latest?.id;
  if (!id) return start();
  const generation = await get(`generations/${id}`);
  const own = generation.levels.find(({ id }) => id === Number(levelId));
  const level = own ?? (Number(levelId) ? await get(`levels/${levelId}`).catch(() => null) : null);
  if (turn !== turns) return;
  const isNew = state.generation?.id !== id;
  Object.assign(state, { generations, generation, level: level ?? generation.levels[0] });
  state.view = availableViews().includes(view) ? view : "gallery";
  if (id !== Number(named)) history.replaceState(null, "", `#${state.view}/${id}`);
  if (isNew) showRecipe();
  showFrame();
  const next = await VIEWS[state.view]();
  if (turn !== turns) return;
  shown = next;
  fill($("view"), shown.element).querySelector("canvas")?.focus({ preventScroll: true });
}

async function start() {
  fill($("view"), h("p.empty", {}, "Making the first levels…"));
  await breed({ parent: null });
  const retry = h("button", { onclick: catchErrors(load) }, "Try again");
  if (!location.hash.includes("/")) fill($("view"), h("p.empty", {}, "There are no levels yet. ", retry));
}

function showFrame() {
  const tab = (view) => {
    const generation = () => (view === "gallery" ? galleryOf(state.generation) : state.generation.id);
    const level = () => (view === "paint" || view === "play") && state.level.id;
    const onclick = () => go({ view, generation: generation(), level: level() });
    return h("button", { onclick, "aria-current": view === state.view }, view);
  };
  fill($("tabs"), availableViews().map(tab));
  showHistory();
  showLevel();
  showMarks();
}

function showMarks() {
  const picks = parents().length;
  $("breed").textContent = picks ? `Breed from ${count(picks, "pick")}` : "Pick levels to breed";
  $("breed").disabled = !picks;
  for (const card of document.querySelectorAll("#view .card")) card.refresh();
  catchErrors(showTaste)();
}

// Takes in what a play, or another tab, has changed, without disturbing the view.
async function refresh() {
  if (!state.generation || isSearching()) return;
  const { generation, level } = state;
  const [outline, { levels }, own] = await Promise.all(["generations", `generations/${generation.id}`, `levels/${level.id}`].map(get));
  if (generation !== state.generation) return;
  state.generations = outline.generations;
  generation.levels.forEach((level, n) => Object.assign(level, levels[n]));
  Object.assign(level, own, { metrics: level.metrics });
  showFrame();
}

function showKeys() {
  const table = ([title, keys]) => [
    h("h3", {}, title),
    h("table", {}, keys.map(([key, action]) => h("tr", {}, h("td", {}, h("kbd", {}, key)), h("th", {}, action)))),
  ];
  openDialog("Keys", "keys", Object.entries(KEYS).map(table));
}

function onKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const isTyping = event.target.matches("input:not([type=checkbox]), select") || $("dialog").open;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = { x: "export", "?": "help", "[": "back", Escape: isSearching() ? "cancel" : "dismiss" }[key];
  if (shown?.keys(key, event)) event.preventDefault();
  else if (key === "b" && shown) marksSaved().then(() => $("breed").click());
  else if (button) $(button).click();
  else if (key === "]" && shown) goForward();
}

async function exportShown() {
  const levels = await shown?.exported?.();
  if (shown) exportLevels(levels ?? (parents().length ? parents() : state.generation.levels));
}

async function main() {
  state.project = await get("project");
  state.budget = state.project.limits.quick;
  document.title = `${state.project.name} · pcg studio`;
  $("name").textContent = state.project.name;
  const clicks = { breed: () => breed(), fresh: () => breed({ fresh: true }), back: goBack, export: exportShown, help: showKeys, dismiss: () => showMessage("") };
  for (const [id, onclick] of Object.entries(clicks)) $(id).onclick = catchErrors(onclick);
  $("dialog").onclick = ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = $("dialog").getBoundingClientRect();
    if (target === $("dialog") && (clientX < left || clientX > right || clientY < top || clientY > bottom)) target.close();
  };
  const listeners = { address: load, mark: showMarks, focus: showLevel, played: refresh };
  for (const [type, listener] of Object.entries(listeners)) events.addEventListener(type, catchErrors(listener));
  addEventListener("popstate", catchErrors(load));
  addEventListener("focus", catchErrors(refresh));
  addEventListener("keydown", onKey);

  // A search outlives a reload, so take up its progress bar again.
  const { generations, running } = await get("generations");
  if (generations.length || !running.length) await load();
  const result = running.length && (await search(() => ({ job: running.at(-1) })));
  if (result && !state.generation) await load();
  else if (result) await refresh();
}

catchErrors(main)();
