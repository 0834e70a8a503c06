// The strip of generations. Breeding again from an earlier one starts a branch, and loses nothing.

import { picture } from "./cards.js";
import { $, fill, h } from "./dom.js";
import { go, state } from "./state.js";

// A generation's own id or, for a map, the id of the gallery that it was made from.
export const galleryOf = (generation) => (generation.grid || generation.map ? generation.parent : generation.id);

const find = (id) => state.generations.find((generation) => generation.id === id);

function parentOf(id) {
  const parent = find(find(id).parent);
  return parent && galleryOf(parent);
}

export function goBack() {
  const generation = parentOf(galleryOf(state.generation));
  if (generation) go({ view: "gallery", generation });
}

export function goForward() {
  const child = state.generations.findLast(({ id, map }) => !map && parentOf(id) === galleryOf(state.generation));
  if (child) go({ view: "gallery", generation: child.id });
}

export function showHistory() {
  const current = galleryOf(state.generation);
  const line = new Set();
  for (let id = current; id; id = parentOf(id)) line.add(id);
  const [depths, branches] = [new Map(), []];
  const buttons = state.generations.filter(({ map }) => !map).map(({ id, cover }) => {
    const depth = (depths.get(parentOf(id)) ?? 0) + 1;
    depths.set(id, depth);
    branches[depth] = (branches[depth] ?? 0) + 1;
    const name = branches[depth] > 1 ? `${depth}.${branches[depth]}` : `${depth}`;
    const properties = { "aria-label": `Generation ${name}`, "aria-current": id === current, onclick: () => go({ view: "gallery", generation: id }) };
    return h(line.has(id) ? "button.line" : "button", properties, state.project.picture && picture({ id: cover }, 320), h("span", {}, name));
  });
  const strip = fill($("history"), buttons);
  strip.scrollLeft = strip.querySelector("[aria-current=true]").offsetLeft - strip.clientWidth / 2;
  $("back").disabled = !parentOf(current);
}
