// What the model has learned, and the metrics of the level in focus.

import { get } from "./api.js";
import { $, count, fill, h, label, meter, number } from "./dom.js";
import { exportTaste } from "./export.js";
import { state } from "./state.js";

let asked = 0;

export async function showTaste() {
  const turn = ++asked;
  const taste = await get(`generations/${state.generation.id}/taste`);
  if (turn !== asked) return;
  const likings = taste.likings.slice(0, 4).map(({ words, confidence }) =>
    h("li", { title: `${Math.round(confidence * 100)}% sure` }, words, meter(confidence)),
  );
  fill(
    $("taste"),
    h("h2", {}, "Your taste"),
    h("p.words", {}, taste.choices ? taste.words : "Click the levels that you like, then breed."),
    h("ul.likings", {}, likings),
    h(
      ".row.spread",
      {},
      h("span.note", {}, `From ${count(taste.choices, "choice")}`),
      h("button", { disabled: !taste.choices && !taste.forecasts, onclick: () => exportTaste(taste) }, "Save…"),
    ),
  );
}

// A dot for each level of the generation, and a brighter one for this level.
function dotPlot(name, value) {
  const others = state.generation.levels.map((level) => level.metrics[name]).filter((v) => v !== undefined);
  const [low, high] = [Math.min(value, ...others), Math.max(value, ...others)];
  const dot = (selector, at) => h(selector, { style: { left: `${high > low ? (100 * (at - low)) / (high - low) : 50}%` } });
  return h(".strip", {}, others.map((at) => dot("i", at)), dot("i.own", value));
}

export function showLevel() {
  const { level, generation, project } = state;
  const names = [...new Set([...generation.headline, ...Object.keys(level.metrics)])].filter((name) => name in level.metrics);
  const row = (name, title, value, middle) =>
    h("tr", { title }, h("th", {}, label(name)), h("td", {}, middle), h("td", {}, number(value)));
  const played = Object.entries(level.play_metrics).map(([name, value]) => row(name, project.play_metrics[name], value));
  const measured = names.map((name) => row(name, generation.metrics[name], level.metrics[name], dotPlot(name, level.metrics[name])));
  fill(
    $("inspector"),
    level.plays > 0 && [h("h2", {}, `In ${count(level.plays, "play")}`), h("table.played", {}, played)],
    h("h2", {}, `Level ${level.id}`),
    h("table", {}, measured),
  );
}
