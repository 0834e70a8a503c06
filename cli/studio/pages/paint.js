// Painting and pinning tiles. The server checks and draws the draft after every change.

import { get, post } from "./api.js";
import { ARROWS, catchErrors, count, fill, fittedCanvas, h, loadImage, select, showMessage } from "./dom.js";
import { Draft } from "./draft.js";
import { breed, focusLevel, go, state } from "./state.js";

const TOOLS = {
  pin: "Drag a box to keep it",
  unpin: "Drag a box to free it",
  wall: "Paint and pin wall",
  floor: "Paint and pin floor",
  start: "Move the start",
  exit: "Move the exit",
};
const drafts = new Map(); // By level, so that a look at another view loses nothing.

export async function paint() {
  const { level, generation, project } = state;
  if (!drafts.has(level.id)) {
    drafts.set(level.id, new Draft((await get(`levels/${level.id}`)).content, generation.edits.sketch));
  }
  const draft = drafts.get(level.id);
  const { width, height } = draft.rest;
  let [tool, cursor, anchor, frame, checked, checking] = ["pin", [1, 1], null, null, null, false];

  const { canvas, redraw } = fittedCanvas(draw, { "aria-label": "The level. Arrow keys move, and Space paints." });
  const verdict = h(".verdict", { role: "status" });
  const [pins, hint] = [h("span.pinned"), h("span.note")];
  const keep = h("button", { onclick: catchErrors(keepDraft) }, "Keep in the gallery");
  const around = h("button.primary", { onclick: breedAround }, "Breed around the pins");
  const able = project.generators.filter(({ pins }) => pins).map(({ name }) => [name, name]);
  const usual = able.find(([name]) => name === generation.generator) ?? able[0];
  const generator = select(able, usual?.[0], { "aria-label": "Generator for the pins", hidden: !usual });
  const buttons = Object.entries(TOOLS).map(([name, title], n) =>
    h("button", { title: `${title} (${n + 1})`, onclick: () => choose(name) }, name),
  );

  function choose(name) {
    [tool, anchor] = [name, null];
    hint.textContent = TOOLS[name] + (usesBox() && draft.rest.rooms ? ", or click a room" : "");
    for (const button of buttons) button.setAttribute("aria-pressed", button.textContent === name);
  }

  const usesBox = () => tool === "pin" || tool === "unpin";
  const box = () => [0, 1].map((axis) => [cursor[axis], (anchor ?? cursor)[axis]].sort((a, b) => a - b));

  function draw(context, across, down) {
    const size = Math.min(across / width, down / height);
    frame = { size, left: (across - size * width) / 2, top: (down - size * height) / 2 };
    context.translate(frame.left, frame.top);
    context.scale(size, size);
    if (checked) context.drawImage(checked.image, 0, 0, width, height);
    const { tiles, pins } = draft.now;
    const [tint, outline] = [new Path2D(), new Path2D()];
    tiles.forEach((row, y) =>
      row.forEach((glyph, x) => {
        context.fillStyle = glyph === "#" ? "#2b2f3d" : "#b9ad94";
        if (checked?.tiles[y][x] !== glyph) context.fillRect(x, y, 1, 1);
        if (!pins[y][x]) return;
        tint.rect(x, y, 1, 1);
        for (const [dx, dy] of Object.values(ARROWS).filter(([dx, dy]) => !pins[y + dy]?.[x + dx])) {
          outline.moveTo(x + (dx > 0), y + (dy > 0));
          outline.lineTo(x + (dx >= 0), y + (dy >= 0));
        }
      }),
    );
    Object.assign(context, { fillStyle: "#4cc9f040", strokeStyle: "#4cc9f0", lineWidth: 2 / size });
    context.fill(tint);
    context.stroke(outline);
    const [[left, right], [top, bottom]] = usesBox() ? box() : cursor.map((at) => [at, at]);
    context.strokeStyle = "#ffb84d";
    context.strokeRect(left, top, right - left + 1, bottom - top + 1);
    Object.assign(context, { strokeStyle: "#ff5d73", lineWidth: 3 / size });
    for (const { at } of checked?.problems.filter((problem) => problem.at) ?? []) {
      context.beginPath();
      context.arc(at[0] + 0.5, at[1] + 0.5, 1.1, 0, 2 * Math.PI);
      context.stroke();
    }
  }

  // One check is in flight at a time; if the draft changed meanwhile, another follows.
  async function check() {
    if (checking) return;
    checking = true;
    try {
      for (let text; (text = JSON.stringify(draft.level)) !== checked?.text; ) {
        const tiles = structuredClone(draft.now.tiles);
        const answer = await post(`generations/${generation.id}/check`, { level: draft.level });
        checked = { ...answer, text, tiles, image: await loadImage(answer.picture) };
        const problems = [...new Set(checked.problems.map(({ message }) => message))].slice(0, 3);
        fill(verdict, checked.ok ? "✓ Meets the guarantees and the recipe" : `✕ ${problems.join("; ")}`);
        verdict.classList.toggle("bad", !checked.ok);
        keep.disabled = !checked.ok;
        if (canvas.isConnected) focusLevel({ ...level, metrics: checked.metrics });
        redraw();
      }
    } catch (error) {
      showMessage(error.message);
    }
    checking = false;
  }

  function changed() {
    pins.textContent = `${count(draft.pinned, "tile")} pinned`;
    around.disabled = !draft.pinned || !usual;
    redraw();
    check();
  }

  function stamp() {
    const isClick = box().every(([low, high]) => low === high);
    const [[left, right], [top, bottom]] = (usesBox() && isClick && draft.roomAt(...cursor)) || box();
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) draft.apply(tool, x, y);
    anchor = null;
    changed();
  }

  function moveTo(x, y) {
    cursor = [Math.min(width - 1, Math.max(0, x)), Math.min(height - 1, Math.max(0, y))];
    redraw();
  }

  const tileAt = ({ offsetX, offsetY }) =>
    [offsetX - frame.left, offsetY - frame.top].map((pixels) => Math.floor(pixels / frame.size));

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    moveTo(...tileAt(event));
    draft.remember();
    anchor = cursor;
    if (!usesBox()) stamp();
  };
  canvas.onpointermove = (event) => {
    const from = cursor;
    moveTo(...tileAt(event));
    if (!canvas.hasPointerCapture(event.pointerId) || !["wall", "floor"].includes(tool)) return;
    // A quick stroke skips tiles, so walk to the pointer a side at a time.
    for (let [x, y] = from; x !== cursor[0] || y !== cursor[1]; draft.apply(tool, x, y)) {
      if (Math.abs(cursor[0] - x) > Math.abs(cursor[1] - y)) x += Math.sign(cursor[0] - x);
      else y += Math.sign(cursor[1] - y);
    }
    changed();
  };
  canvas.onpointerup = () => anchor && stamp();

  function undo() {
    draft.undo();
    changed();
  }

  async function keepDraft() {
    const id = generation.grid ? generation.parent : generation.id;
    const kept = await post(`generations/${id}/levels`, { level: draft.level });
    go({ view: "gallery", generation: id, level: kept.id });
    return kept;
  }

  // Only a stored level can be exported, so paint is kept first.
  const exported = async () => [draft.isPainted ? await keepDraft() : level];

  function breedAround() {
    breed({ edits: { ...generation.edits, generator: generator.value, size: [width, height], sketch: draft.sketch } });
  }

  function keys(key, event) {
    if (key in ARROWS) {
      canvas.focus();
      moveTo(cursor[0] + ARROWS[key][0], cursor[1] + ARROWS[key][1]);
    } else if (key === " " && event.target === canvas) {
      if (!anchor) draft.remember();
      if (usesBox() && !anchor) anchor = cursor;
      else stamp();
    } else if (/^[1-6]$/.test(key)) choose(Object.keys(TOOLS)[key - 1]);
    else if (key === "u") undo();
    else return false;
    return true;
  }

  choose(tool);
  changed();
  const top = h(".row.bar", {}, h(".segments", {}, buttons), h("button", { onclick: undo, title: "U" }, "Undo"), pins, hint);
  const bottom = h(".row.spread.bar", {}, verdict, h(".row", {}, keep, generator, around));
  return { element: h(".column", {}, top, h(".stage", {}, canvas), bottom), keys, exported };
}
