// Playing a level, or watching an agent. The server makes every move; this only draws the result.

import { post, search } from "./api.js";
import { catchErrors, count, field, fill, fittedCanvas, h, label, loadImage, meter, number, select } from "./dom.js";
import { emit, go, imageUrl, state } from "./state.js";

const MOVES = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", w: "U", s: "D", a: "L", d: "R" };
const STEPS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
const ENDINGS = { won: "Reached the exit", died: "Died", gave_up: "Gave up" };
const SPRITE = 16;
const [LEAST_TILE, CLOSE_TILE] = [14, 32];
const AGENT_MILLISECONDS = 70;
const adaptive = { winRate: 0.7, steering: new Map() };

const nextLevel = catchErrors(async () => {
  const request = { generation: state.generation.id, player: "you", win_rate: adaptive.winRate };
  const result = await search(() => post("next", request));
  if (!result) return;
  adaptive.steering.set(result.id, result.player);
  go({ view: "play", level: result.id });
});

function adaptiveBar(level) {
  const rates = [0.3, 0.5, 0.7, 0.9].map((rate) => [rate, `${rate * 100}%`]);
  const rate = select(rates, adaptive.winRate, { onchange: () => (adaptive.winRate = Number(rate.value)) });
  const steering = adaptive.steering.get(level.id);
  const results = steering?.history.slice(-12).map(([, won]) => h(won ? "i.dot.won" : "i.dot", { title: won ? "Won" : "Lost" }));
  const note = steering
    ? `${label(steering.metric)} ${number(steering.value)}: your chance is about ${Math.round(steering.win_chance * 100)}%`
    : "Each next level follows your wins and losses.";
  const next = h("button", { onclick: nextLevel, title: "N" }, "Next level for my skill");
  return h(".row.bar", {}, next, field("Win rate", rate), h("span.note", {}, note), results);
}

export async function play() {
  const { level, project } = state;
  const [terrain, atlas] = await Promise.all([`levels/${level.id}/terrain`, "atlas"].map((path) => loadImage(imageUrl(path))));
  let game; // The latest answer from the server, with this game's id and art.
  let [trail, waiting, sending, wholeMap] = [[], {}, false, false];

  const { canvas, redraw } = fittedCanvas(draw, { "aria-label": "The game. Arrow keys move." });
  const [status, ending] = [h(".row.status", { role: "status" }), h(".ending", { hidden: true })];
  const giveUp = h("button", { onclick: () => send({ give_up: true }), title: "G" }, "Give up");
  const agents = select([["", "Watch an agent…"], ...project.agents], "", {
    "aria-label": "Watch an agent",
    onchange: catchErrors(() => start(agents.value || null)),
  });

  function draw(context, across, down) {
    const [width, height] = game.art.size;
    const fit = Math.min(across / width, down / height);
    const size = wholeMap || fit >= LEAST_TILE ? Math.floor(fit) || fit : CLOSE_TILE;
    const offset = (room, tiles, at) =>
      Math.round(tiles * size <= room ? (room - tiles * size) / 2 : Math.min(0, Math.max(room - tiles * size, room / 2 - (at + 0.5) * size)));
    context.translate(offset(across, width, game.at[0]), offset(down, height, game.at[1]));
    context.scale(size, size);
    context.imageSmoothingEnabled = size < SPRITE;
    context.drawImage(terrain, 0, 0, width, height);
    Object.assign(context, { strokeStyle: "#ff9f1c90", lineWidth: 0.16, lineJoin: "round", fillStyle: "white", font: "bold 0.6px sans-serif" });
    context.beginPath();
    for (const [x, y, jumped] of trail) context[jumped ? "moveTo" : "lineTo"](x + 0.5, y + 0.5);
    context.stroke();
    const sprite = (tile, x, y) => {
      const [column, row] = [(tile - 1) % game.art.columns, Math.floor((tile - 1) / game.art.columns)];
      context.drawImage(atlas, column * SPRITE, row * SPRITE, SPRITE, SPRITE, x, y, 1, 1);
    };
    for (const [x, y, columns, rows, tile, filler, badge] of game.entities) {
      for (let n = 0; columns * rows > 1 && n < columns * rows; n++) sprite(filler, x + (n % columns), y + Math.floor(n / columns));
      if (columns * rows === 1 || filler !== tile) sprite(tile, x + (columns - 1) / 2, y + (rows - 1) / 2);
      if (badge) context.fillText(badge, x, y + 1);
    }
    sprite(game.art.hero, ...game.at);
  }

  function show(reply) {
    game = { ...game, ...reply };
    reply.places.forEach(([x, y], n) => {
      const aimed = STEPS[reply.made[n]].map((step, axis) => step + trail.at(-1)[axis]);
      trail.push(aimed);
      if (aimed[0] !== x || aimed[1] !== y) trail.push([x, y, true]); // A portal took the hero there.
    });
    const { hp, keys, moves, outcome, seconds, script } = game;
    fill(
      status,
      hp && h(".row.health", {}, meter(hp[0] / hp[1], "life"), `${Math.max(0, hp[0])} hp`),
      h("span", {}, count(moves, "move")),
      Object.entries(keys).map(([colour, held]) => h("span.chip", {}, held > 1 ? `${held} ${colour} keys` : `${colour} key`)),
    );
    const over = outcome !== "playing";
    [ending.hidden, giveUp.disabled] = [!over, over || script !== null];
    fill(
      ending,
      h("h2", {}, ENDINGS[outcome]),
      h("p.note", {}, script === null ? `${count(moves, "move")} in ${count(Math.round(seconds), "second")}` : `${agents.value}, in ${count(moves, "move")}`),
      h(".row", {}, h("button", { onclick: restart }, "Play again"), h("button.primary", { onclick: nextLevel }, "Next level")),
    );
    redraw();
    if (over && script === null) emit("played");
  }

  // Moves that are made while one is on its way go together in the next request.
  const send = catchErrors(async ({ moves = "", give_up = false }) => {
    waiting = { moves: (waiting.moves ?? "") + moves, give_up };
    if (sending) return;
    sending = true;
    try {
      while ((waiting.moves || waiting.give_up) && game.outcome === "playing") {
        const [{ id }, request] = [game, waiting];
        waiting = {};
        const reply = await post(`games/${id}`, request);
        if (id === game.id) show(reply);
      }
    } finally {
      sending = false;
    }
  });

  async function start(agent) {
    const reply = await post(`levels/${level.id}/games`, { agent });
    [trail, waiting, agents.value] = [[reply.at], {}, agent ?? ""];
    show(reply);
    canvas.focus();
    if (reply.script === null) return;
    for (const move of [...reply.script, ""]) {
      await new Promise((resume) => setTimeout(resume, AGENT_MILLISECONDS));
      if (game.id !== reply.id || !canvas.isConnected) return;
      await send({ moves: move, give_up: !move });
    }
  }

  const restart = catchErrors(() => start(null));
  const step = (move) => game.script === null && send({ moves: move });

  function toggleMap() {
    wholeMap = !wholeMap;
    redraw();
  }

  function keys(key) {
    const action = key in MOVES ? () => step(MOVES[key]) : { r: restart, g: () => giveUp.click(), m: toggleMap, n: nextLevel }[key];
    action?.();
    return !!action;
  }

  await start(null);
  const arrows = { L: ["←", "Left"], U: ["↑", "Up"], D: ["↓", "Down"], R: ["→", "Right"] };
  const pad = Object.entries(arrows).map(([move, [text, name]]) =>
    h("button", { onclick: () => step(move), "aria-label": name, tabIndex: -1 }, text),
  );
  const controls = [h("button", { onclick: toggleMap, title: "M" }, "Zoom"), agents, h("button", { onclick: restart, title: "R" }, "Restart"), giveUp];
  const top = h(".row.spread.bar", {}, status, h(".row", {}, controls));
  const bottom = h(".row.spread.under", {}, adaptiveBar(level), h(".pad", {}, pad));
  return { element: h(".column", {}, top, h(".stage", {}, canvas, ending), bottom), keys, exported: () => [level] };
}
