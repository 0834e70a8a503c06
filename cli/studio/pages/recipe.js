// The recipe as a form. Applying it breeds a generation that meets it.

import { download } from "./api.js";
import { $, catchErrors, count, field, fill, h, label, number, select } from "./dom.js";
import { breed, emit, state } from "./state.js";

const EFFORTS = [[100_000, "Thorough"], [1_000_000, "Long"]];

function numberInput(name, value, placeholder, limits = {}) {
  return h("input", { type: "number", step: "any", value: value ?? "", placeholder, "aria-label": name, ...limits });
}

function requirement(name, ends) {
  const { levels, metrics } = state.generation;
  const [low, high] = ["min", "max"].map((end, n) => numberInput(`${label(name)} ${end}`, ends[n], end));
  const seen = levels.map((level) => level.metrics[name]).filter((value) => value !== undefined);
  const range = [...new Set([Math.min(...seen), Math.max(...seen)])].map(number).join("–");
  const remove = h("button.tool", { type: "button", "aria-label": `Remove ${label(name)}` }, "✕");
  const title = h("span", { title: metrics[name] }, label(name));
  const element = h(".requirement", {}, title, h("span.note", {}, seen.length > 0 && `now ${range}`), remove, low, high);
  remove.onclick = () => {
    [low.value, high.value, element.hidden] = ["", "", true];
    low.dispatchEvent(new Event("input", { bubbles: true }));
  };
  // An untouched requirement gives no edit, so that it stays as the recipe wrote it.
  const change = () => {
    const [min, max] = [low, high].map((input) => (input.value === "" ? undefined : Number(input.value)));
    if (min === (ends[0] ?? undefined) && max === (ends[1] ?? undefined)) return {};
    return { [name]: min === max ? (min ?? null) : { min, max } };
  };
  return { element, change, low };
}

export function showRecipe() {
  const { project, generation } = state;
  const { edits, size, require, metrics } = generation;
  const rows = new Map(Object.entries(require).map(([name, ends]) => [name, requirement(name, ends)]));
  const list = h(".requirements", {}, [...rows.values()].map((row) => row.element));
  const generator = select(project.generators.map(({ name }) => [name, name]), generation.generator);
  const limits = { min: 1, max: project.limits.side, step: 1, required: true, disabled: !!edits.sketch };
  const sides = size?.map((side, n) => numberInput(["Width", "Height"][n], side, "", limits));
  const add = select([["", "Add a requirement…"], ...Object.keys(metrics).sort()], "", { "aria-label": "Add a requirement" });
  add.onchange = () => {
    if (!rows.has(add.value)) rows.set(add.value, requirement(add.value, [null, null]));
    const row = rows.get(add.value);
    list.append(row.element);
    [row.element.hidden, add.value] = [false, ""];
    row.low.focus();
  };

  const apply = h("button.primary", { disabled: true }, "Apply");
  const view = () => (state.view === "map" ? "map" : "gallery");
  const onsubmit = (event) => {
    event.preventDefault();
    const changed = { ...edits, require: Object.assign({}, edits.require, ...[...rows.values()].map((row) => row.change())) };
    if (generator.value !== generation.generator) changed.generator = generator.value;
    if (sides?.some((side, n) => Number(side.value) !== size[n])) changed.size = sides.map((side) => Number(side.value));
    breed({ edits: changed }, view());
  };
  const pinned = edits.sketch?.join("").replaceAll("?", "").length;
  const unpin = h("button", { type: "button", onclick: () => breed({ edits: { ...edits, sketch: null } }, view()) }, "Clear");
  const save = catchErrors(() => download(`generations/${generation.id}/recipe`));
  const form = h(
    "form",
    { onsubmit, oninput: () => (apply.disabled = false) },
    h("h2", {}, "Recipe"),
    field("Generator", generator),
    sides && field("Size", sides[0], "×", sides[1]),
    pinned > 0 && h(".row.spread.pinned", {}, `${count(pinned, "tile")} pinned`, unpin),
    h("h3", {}, "Every level must have"),
    list,
    add,
    h(".row", {}, apply, h("button", { type: "button", onclick: save }, "Save as TOML")),
  );

  const effort = select([[project.limits.quick, "Quick"], ...EFFORTS], state.budget);
  effort.onchange = () => (state.budget = Number(effort.value));
  const steer = h("input", { type: "checkbox", checked: state.steer, onchange: () => (state.steer = steer.checked) });
  const routes = h("input", { type: "checkbox", checked: state.routes });
  routes.onchange = () => {
    state.routes = routes.checked;
    if (state.view !== "play") emit("address");
  };
  const breeding = h(
    "section",
    {},
    h("h2", {}, "Breeding"),
    field("Search", effort),
    h("label.row", { title: "Without it, you get only close relatives of your picks" }, steer, "Follow my taste"),
    generation.playable && h("label.row", {}, routes, "Show routes"),
    h("p.note", {}, `These ${count(generation.levels.length, "level")} were chosen from ${count(generation.evaluations, "candidate")}.`),
  );
  fill($("recipe"), form, breeding);
}
