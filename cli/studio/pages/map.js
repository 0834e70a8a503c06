// The recipe's range at a glance: the best level that MAP-Elites found in each cell of two metrics.

import { post, search } from "./api.js";
import { tile } from "./cards.js";
import { catchErrors, count, field, h, label, number, select } from "./dom.js";
import { cardKeys } from "./gallery.js";
import { go, state } from "./state.js";

let chosen = null;

// Two metrics that vary and are not correlated, so that the map is not just a diagonal.
function usualFeatures() {
  const { headline, traits, levels } = state.generation;
  const values = (name) => levels.map((level) => level.metrics[name]);
  const isFlat = (name) => new Set(values(name)).size < 3;
  const names = [...new Set([...headline, ...traits])].filter((name) => traits.includes(name));
  const [first, ...rest] = names.sort((a, b) => isFlat(a) - isFlat(b));
  const signs = (name) => values(name).flatMap((a, _, all) => all.map((b) => Math.sign(a - b)));
  const agreement = (name) => signs(name).map((sign, n) => sign * signs(first)[n]);
  const isInStep = (name) => Math.abs(agreement(name).reduce((a, b) => a + b)) > 0.5 * levels.length ** 2;
  return [first, rest.find((name) => !isInStep(name)) ?? rest[0]];
}

const searchMap = catchErrors(async (features) => {
  const { generation, budget } = state;
  const source = generation.grid ? generation.parent : generation.id;
  const result = await search(() => post(`generations/${source}/map`, { features, budget }));
  if (result && state.view === "map") go({ generation: result.generation }, true);
});

export function map() {
  const { id, grid, traits, levels, evaluations } = state.generation;
  const features = grid?.features ?? chosen ?? usualFeatures();
  const axes = features.map((name) =>
    select(traits, name, { onchange: () => searchMap((chosen = axes.map((axis) => axis.value))) }),
  );
  const summary = grid && `${count(levels.length, "cell")} filled from ${count(evaluations, "candidate")}`;
  const again = h("button", { onclick: () => searchMap(axes.map((axis) => axis.value)) }, "Search again");
  const bar = h(".row.bar", {}, field("Across", axes[0]), field("Up", axes[1]), again, h("span.note", {}, summary));
  if (!grid) {
    const earlier = state.generations.findLast((other) => other.map && other.parent === id);
    queueMicrotask(() => (earlier ? go({ generation: earlier.id }, true) : searchMap(features)));
  }
  const waiting = h("p.empty", {}, "The map shows the best level of each sort that this recipe allows.");
  return { element: h(".column", {}, bar, grid ? cells(grid, levels) : waiting), keys: cardKeys };
}

function cells({ features, widths, cells }, levels) {
  const [across, up] = [0, 1].map((axis) => {
    const places = cells.map((cell) => cell[axis]);
    const first = Math.min(...places);
    return Array.from({ length: Math.max(...places) - first + 1 }, (_, n) => first + n);
  });
  up.reverse();
  const tick = (axis, cell) => {
    const whole = levels.every((level) => Number.isInteger(level.metrics[features[axis]]));
    const [low, high] = [cell * widths[axis], (cell + 1) * widths[axis] - whole];
    return h("span.tick", {}, low === high ? number(low) : `${number(low)}–${number(high)}`);
  };
  const cell = (x, y) => {
    const level = levels[cells.findIndex((at) => at[0] === x && at[1] === y)];
    return level ? tile(level, 320) : h(".vacant");
  };
  const style = {
    gridTemplateColumns: `auto repeat(${across.length}, minmax(0, 1fr))`,
    gridTemplateRows: `repeat(${up.length}, minmax(0, 1fr)) auto`,
  };
  const rows = up.map((y) => [tick(1, y), across.map((x) => cell(x, y))]);
  return h(
    ".chart",
    {},
    h("span.axis.up", {}, `${label(features[1])} →`),
    h(".cells", { style }, rows, h("span"), across.map((x) => tick(0, x))),
    h("span.axis.across", {}, `${label(features[0])} →`),
  );
}
