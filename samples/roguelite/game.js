const TILE = 16;
const STEP_MILLISECONDS = 90;
const DIRECTIONS = {
  ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0],
  KeyW: [0, -1], KeyS: [0, 1], KeyA: [-1, 0], KeyD: [1, 0],
};
const KEY_TINTS = { red: 0xff5a50, blue: 0x58a8ff, green: 0x8ce060, yellow: 0xffd257 };
const DEPTH = { ground: 0, things: 1, hero: 2, overhead: 3 };

const index = await (await fetch("levels/keep-index.json")).json();

/** One of the index's levels for that floor, or undefined below the last floor. */
function pickLevel(floor) {
  const pool = index.levels.filter(level => level.options.floor === floor);
  return pool[Math.floor(Math.random() * pool.length)];
}

class Floor extends Phaser.Scene {
  init({ floor = 1, gems = 0 }) {
    this.floor = floor;
    this.gems = gems;
    this.keys = [];
    this.level = pickLevel(floor);
    this.isPlaying = false;
  }

  preload() {
    this.load.tilemapTiledJSON(this.level.name, `levels/${this.level.files.tmj}`);
    this.load.spritesheet("keep", "levels/keep.png", { frameWidth: TILE, frameHeight: TILE });
  }

  create() {
    const map = this.make.tilemap({ key: this.level.name });
    this.tileset = map.addTilesetImage("keep");
    this.layers = map.getTileLayerNames().map(name =>
      map.createLayer(name, this.tileset)
        .setCollisionByProperty({ collides: true })
        .setDepth(/overhead|glow/.test(name) ? DEPTH.overhead : DEPTH.ground));

    // What pcg placed is in "entities". The rooms' lights, spawners and triggers are in "objects".
    const entities = map.getObjectLayer("entities").objects;
    const start = entities.find(entity => entity.type === "start");
    this.things = entities.filter(entity => entity !== start).map(entity => this.addThing(entity));
    this.at = { x: start.x, y: start.y };
    this.hero = this.addSprite("hero", start.x, start.y).setDepth(DEPTH.hero);

    this.cameras.main.startFollow(this.hero, true).fadeIn(300);
    this.isPlaying = true;
    this.showStatus();
  }

  /** The tileset names its sprites with the tile property "sprite". */
  addSprite(name, x, y) {
    const tiles = Object.entries(this.tileset.tileProperties);
    const [id] = tiles.find(([, properties]) => properties.sprite === name);
    const sprite = this.add.sprite(x, y, "keep", id).setOrigin(0).setDepth(DEPTH.things);
    const frames = this.tileset.tileData[id]?.animation?.map(({ tileid }) => ({ frame: tileid }));
    if (frames) {
      sprite.anims.create({ key: "idle", defaultTextureKey: "keep", frames, frameRate: 4, repeat: -1 });
      sprite.play("idle");
    }
    return sprite;
  }

  /** A lock is as large as its doorway, so it takes a sprite for each tile. */
  addThing({ type, name, x, y, width, height, properties = [] }) {
    const color = properties.find(property => property.name === "color")?.value;
    const sprites = [];
    for (let top = y; top < y + height; top += TILE) {
      for (let left = x; left < x + width; left += TILE) {
        sprites.push(this.addSprite(name || type, left, top).setTint(KEY_TINTS[color]));
      }
    }
    return { type, color, sprites };
  }

  step(dx, dy) {
    const to = { x: this.at.x + dx * TILE, y: this.at.y + dy * TILE };
    const here = this.things.filter(({ sprites }) => sprites.some(s => s.x === to.x && s.y === to.y));
    const isSolid = this.layers.some(layer => layer.getTileAtWorldXY(to.x, to.y)?.collides);
    const isLocked = here.some(({ type, color }) => type === "lock" && !this.keys.includes(color));
    if (isSolid || isLocked) return;

    this.at = to;
    this.tweens.killTweensOf(this.hero);
    this.tweens.add({ targets: this.hero, ...to, duration: STEP_MILLISECONDS });
    if (dx) this.hero.setFlipX(dx < 0);
    for (const thing of here) {
      if (thing.type === "exit") return this.descend();
      this.take(thing);
    }
    this.showStatus();
  }

  /** This game has no combat: an enemy goes at a touch, as an item or an opened lock does. */
  take(thing) {
    if (thing.type === "key") this.keys.push(thing.color);
    if (thing.type === "treasure") this.gems += 1;
    this.things = this.things.filter(other => other !== thing);
    thing.sprites.forEach(sprite => sprite.destroy());
  }

  descend() {
    this.isPlaying = false;
    if (pickLevel(this.floor + 1)) this.scene.restart({ floor: this.floor + 1, gems: this.gems });
    else this.showStatus("You are through the keep");
  }

  showStatus(place = `Floor ${this.floor}`) {
    const keys = this.keys.join(", ") || "none";
    document.getElementById("status").textContent = `${place} · keys: ${keys} · gems: ${this.gems}`;
  }
}

export const scene = new Floor();

addEventListener("keydown", event => {
  const direction = DIRECTIONS[event.code];
  if (!direction || !scene.isPlaying) return;
  if (!(event.repeat && scene.tweens.isTweening(scene.hero))) scene.step(...direction);
});

new Phaser.Game({
  scene,
  pixelArt: true,
  backgroundColor: "#13101e",
  audio: { noAudio: true },
  scale: { width: 480, height: 300, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
});
