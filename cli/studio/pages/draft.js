// A level as it is being painted: its tiles, entities and pins, with undo.

const END_GLYPHS = { start: "S", exit: "E" };

export class Draft {
  constructor(content, sketch) {
    const { solution, tiles, entities, ...rest } = content;
    const fits = sketch?.length === tiles.length && sketch[0].length === rest.width;
    const pins = tiles.map((row, y) => [...row].map((_, x) => fits && sketch[y][x] !== "?"));
    Object.assign(this, { rest, past: [], now: { tiles: tiles.map((row) => [...row]), entities, pins } });
    this.original = JSON.stringify(this.level);
  }

  remember() {
    this.past = [...this.past.slice(-99), structuredClone(this.now)];
  }

  undo() {
    this.now = this.past.pop() ?? this.now;
  }

  apply(tool, x, y) {
    const { now, rest } = this;
    const here = (entity) => entity.x === x && entity.y === y;
    if (tool === "pin" || tool === "unpin") return void (now.pins[y][x] = tool === "pin");
    const onRim = x === 0 || y === 0 || x === rest.width - 1 || y === rest.height - 1;
    if (onRim || now.entities.some((entity) => here(entity) && entity.type in END_GLYPHS)) return;
    now.tiles[y][x] = tool === "wall" ? "#" : ".";
    now.pins[y][x] = true;
    if (tool !== "floor") now.entities = now.entities.filter((entity) => !here(entity) && entity.type !== tool);
    if (tool in END_GLYPHS) now.entities.push({ type: tool, x, y });
  }

  // As [[left, right], [top, bottom]], if the level has rooms and the tile is in one.
  roomAt(...at) {
    const boxes = (this.rest.rooms ?? []).map(({ bounds }) => [0, 1].map((n) => [bounds[n], bounds[n] + bounds[n + 2] - 1]));
    return boxes.find((box) => box.every(([low, high], n) => low < at[n] && at[n] < high));
  }

  get isPainted() {
    return JSON.stringify(this.level) !== this.original;
  }

  get pinned() {
    return this.now.pins.flat().filter(Boolean).length;
  }

  get level() {
    return { ...this.rest, tiles: this.now.tiles.map((row) => row.join("")), entities: this.now.entities };
  }

  get sketch() {
    const { tiles, pins, entities } = this.now;
    const plain = (glyph) => (glyph === "." || this.rest.legend?.[glyph]?.walkable ? "." : "#");
    const rows = tiles.map((row, y) => row.map((glyph, x) => (pins[y][x] ? plain(glyph) : "?")));
    for (const { type, x, y } of entities) if (pins[y][x] && type in END_GLYPHS) rows[y][x] = END_GLYPHS[type];
    return rows.map((row) => row.join(""));
  }
}
