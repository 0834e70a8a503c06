// What this tab is looking at. It all follows from the address, #view/generation/level, so a
// reload, the browser's Back and a second tab need nothing more.

import { call, post, search } from "./api.js";
import { catchErrors } from "./dom.js";

export const state = {
  project: null,
  generations: [],
  generation: null,
  view: "gallery",
  level: null, // The record of the level in focus.
  steer: true,
  routes: true,
  budget: null,
};

export const events = new EventTarget();
export const emit = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

export function go({ view = state.view, generation = state.generation.id, level }, replace = false) {
  const hash = `#${[view, generation, level].filter(Boolean).join("/")}`;
  history[replace ? "replaceState" : "pushState"](null, "", hash);
  emit("address");
}

// Level numbers start again in another studio file, so pictures are cached under this tab's token.
const token = Math.random().toString(36).slice(2);
export const imageUrl = (path, query = {}) => `/api/${path}?${new URLSearchParams({ ...query, token })}`;

export const parents = () => state.generation.levels.filter((level) => level.merit > 0);

export function focusLevel(level) {
  state.level = level;
  emit("focus");
}

// Marks are sent one at a time, so that they, and a breed that follows them, keep their order.
let marks = Promise.resolve();
export const marksSaved = () => marks;

export function mark(level, changes) {
  const send = catchErrors(async () => {
    const saved = await call("PATCH", `levels/${level.id}`, changes(level));
    for (const copy of [level, ...state.generation.levels]) {
      if (copy.id === saved.id) Object.assign(copy, saved);
    }
    emit("mark", saved);
  });
  marks = marks.then(send);
}

export const breed = catchErrors(async (request = {}, view = "gallery") => {
  const { generation, steer, budget } = state;
  const body = { parent: generation?.id, steer, budget, ...request };
  const result = await search(() => marks.then(() => post("generations", body)));
  if (result) go({ view, generation: result.generation });
});
