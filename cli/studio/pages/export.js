// The dialogs that save levels and what has been learned.

import { download } from "./api.js";
import { $, catchErrors, count, h, label, openDialog, showMessage } from "./dom.js";
import { state } from "./state.js";

const formats = new Set(["json"]);

const save = catchErrors(async (path) => {
  $("dialog").close();
  await download(path);
});

export function exportLevels(levels) {
  if (!levels.length) return showMessage("There are no levels here to export.");
  const ids = levels.map((level) => level.id);
  const button = h("button.primary", { disabled: !formats.size }, "Download");
  button.onclick = () => save(`v1/export?${new URLSearchParams({ levels: ids, formats: [...formats] })}`);
  const boxes = state.project.formats.map((name) => {
    const onchange = ({ target }) => {
      formats[target.checked ? "add" : "delete"](name);
      button.disabled = !formats.size;
    };
    return h("label.row", {}, h("input", { type: "checkbox", checked: formats.has(name), onchange }), name);
  });
  const note = h("span.note", {}, "Several files come as one zip.");
  openDialog(`Export ${count(ids.length, "level")}`, "", h(".formats", {}, boxes), h(".row.spread", {}, note, button));
}

export function exportTaste({ choices, forecasts }) {
  const { project, generation } = state;
  const button = (selector, text, path, enabled) =>
    h(selector, { disabled: !enabled, onclick: () => save(`generations/${generation.id}/${path}`) }, text);
  const snippet = `[metrics]\ntaste = { model = ${JSON.stringify(`${project.name}-taste.json`)} }\n\n[objectives]\ntaste = "max"`;
  const plays = Object.keys(project.play_metrics).map((name) => button("button", label(name), `models/${name}`, forecasts));
  openDialog(
    "Save your taste",
    "",
    h("p", {}, "It is a metric that any recipe can use:"),
    h("pre", {}, snippet),
    h(".row", {}, button("button.primary", "Taste and recipe", "recipe?taste=1", choices), button("button", "Taste only", "models/taste", choices)),
    generation.playable && [
      h("h3", {}, "From your play"),
      h("p.note", {}, "Once three levels have been played, each of these is a metric too."),
      h(".row", {}, plays),
    ],
  );
}
