"""How many keys, enemies and items a recipe calls for, and of which archetypes."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.brief import Brief, Limit
from pcg.core.errors import ImpossibleError, InputError, located, unknown
from pcg.core.genome import Integers
from pcg.core.validation import Table, convert, read_toml
from pcg.kinds.dungeon.archetypes import (
    BEHAVIORS,
    ENEMY,
    GUARD,
    INERT,
    POTION,
    TREASURE,
    Archetype,
    Catalog,
)
from pcg.kinds.dungeon.batch import THING, DungeonBatch
from pcg.kinds.dungeon.records import Lists, Records, record_type
from pcg.kinds.dungeon.settings import Hero
from pcg.kinds.grid.level import Entity
from pcg.kinds.grid.mechanisms import role_of

from ..library.room_template import DATA
from ..options import ContentOptions, most_things, whole_band, wished

DIALS = record_type("keys small_keys vaults loops threat potion_supply treasure_supply seed")
"""The genes that every genotype has beside its layout. A vault is a further lock for a coloured
key. `threat` is in thousandths, and the two supplies are in hundredths of what is usual.
"""
FULL_THREAT = 1000
_ENCOUNTER = record_type("least most waves")

ROLE_METRICS = {ENEMY: "enemies", POTION: "potions", TREASURE: "treasures"}

BOSS_COLOR = "boss"
"""Of the gate that a boss keeps. A second boss has "boss-2"."""
MAX_ENCOUNTERS = 1_000
_USUAL_THREAT = 300
_OF_THE_LAYOUT = {
    *("path_length", "rooms", "loops", "keys", "small_keys", "locks", "potions", "treasures"),
    *("dead_ends", "floor_share", "symmetry", "spread", "largest_void", "corridor_share"),
    *("room_variety", "exit_depth", "smallest_zone", "key_distance"),
    *("one_way_doors", "secrets", "portals", "switches", "gates", "shortcuts", "optional_locks"),
    *("rooms_behind_secrets", "rewarded_locks", "locks_seen_first"),
}

_Count = Annotated[int, msgspec.Meta(ge=1, le=1000)]


class Encounter(Table):
    behaviors: tuple[Literal["guard", "patrol", "wander", "chase"], ...] = ()
    enemies: tuple[str, ...] = ()
    count: tuple[_Count, _Count] = (1, 1)
    weight: Annotated[float, msgspec.Meta(ge=0, le=1e6)] = 1.0
    floor: _Count = 1
    waves: _Count = 1


class SpawnTable(NamedTuple):
    """What enemies and items are drawn from."""

    roles: IntArray
    costs: IntArray
    """The hit points that a fight with each archetype takes."""
    guards: IntArray
    encounters: Records
    weights: FloatArray
    """Running totals over the archetypes: a row for each role, and then one for each encounter."""
    odds: FloatArray
    """Running totals over the encounters."""
    quota: IntArray
    """The archetype of each thing that the recipe requires by name, in the order of roles."""
    quota_from: IntArray
    """Where in `quota` each role begins."""
    boss: int
    """The archetype of the enemy in the boss room, or 0 if there is none."""
    boss_is_capped: bool
    """Whether there may be no more of it than the quota has."""
    boss_switch: int
    """The archetype of the switch under a boss that keeps a gate, or 0 if none does."""
    boss_color: int
    """The colour of the first such switch."""
    fights: bool
    health: int
    cap: int
    """The most enemies in one room, unless the recipe requires more."""
    fewest_enemies: int
    empty_rooms: float


class Contents(NamedTuple):
    """What is put into each dungeon of a batch."""

    things: Lists
    stops: IntArray
    """The tiles of its route, backwards: the exit, each key, the start, and then zeros."""


class Dials(Integers):
    """The range of each field of `DIALS`. Only those that can vary are genes."""

    def __init__(self, ranges: Mapping[str, tuple[int, int]]) -> None:
        low, high = np.array([ranges[name] for name in DIALS.names or ()], np.int64).T.copy()
        self.least, self.most = low.view(DIALS), high.view(DIALS)
        """Each is a table of one row."""
        self._free = np.flatnonzero(low != high)
        super().__init__(low[self._free], high[self._free])

    def settings(self, genes: IntArray) -> Records:
        """Every dial, for each row of genes."""
        dials: IntArray = self.least.view(np.int64)[None].repeat(len(genes), axis=0)
        dials[:, self._free] = genes
        return dials.view(DIALS)[:, 0]


def growth_by(floor: int) -> float:
    """How many times the enemies of the first floor a deeper one has."""
    return 0.85 + 0.15 * floor


def most_keys(dials: Records) -> int:
    return int(np.maximum(dials["keys"], dials["small_keys"]).max())


class Spawner:
    """Works out from a recipe how many things a dungeon gets, and the table to draw them from."""

    def __init__(
        self,
        brief: Brief,
        options: ContentOptions,
        rooms: int,
        pinned: Sequence[Entity],
        *,
        adds_locks: bool = True,
    ) -> None:
        """`pinned` are a sketch's things, or a mission's."""
        self.brief, self.floor, self._rooms = brief, options.floor, rooms
        self._adds_locks = adds_locks
        self.catalog = Catalog.of(brief.settings)
        self._drawable = len(self.catalog.archetypes)
        self.pinned = np.zeros(len(pinned), THING)
        """Rows of `things` that every dungeon has. Each is an archetype of its own."""
        if pinned:
            archetypes = [*self.catalog.archetypes, *map(Archetype.of, pinned)]
            self.catalog = Catalog(archetypes, self.catalog.fights)
            self.pinned["archetype"] = self._drawable + np.arange(len(pinned))
            self.pinned["tile"] = [e.y * brief.size[0] + e.x for e in pinned]
        named = {*brief.require, *brief.objectives} - brief.settings.entities.keys()
        named -= {"enemies"} - brief.objectives.keys()
        self.enemies_matter = any(not name.endswith("_rooms") for name in named - _OF_THE_LAYOUT)
        """Whether the recipe asks for something that the enemies may decide."""
        self.spawn_table = self._spawn_table(options)
        self.dials = Dials(self._ranges(rooms))
        self._colors = len(pinned) + most_keys(self.dials.most)
        roles = self.spawn_table.roles
        self._quotas = np.diff(self.spawn_table.quota_from)
        self._drawn = self.spawn_table.weights[: INERT + 1, -1] > 0
        bands = [whole_band(brief, ROLE_METRICS.get(role, "")) for role in range(INERT + 1)]
        self._present = np.bincount(roles[self._drawable :], minlength=INERT + 1)[: INERT + 1]
        self._low, self._high = np.maximum(np.array(bands).T - self._present, 0)
        self._low = np.maximum(self._low, self._quotas)
        self._high = np.where(self._drawn, np.maximum(self._high, self._low), self._quotas)

    def add_archetypes(self, archetypes: Sequence[Archetype]) -> int:
        """Add some that are never drawn at random. Returns the number of the first."""
        known = self.catalog.archetypes
        if archetypes:
            self.catalog = Catalog([*known, *archetypes], self.catalog.fights)
        return len(known)

    def add_colors(self, count: int) -> int:
        """Set aside so many colours. Returns the number of the first."""
        self._colors += count
        return self._colors - count + 1

    def gate_bosses(self) -> dict[int, str]:
        """Give a gate to each boss that could be walked round. Returns their colours' names."""
        switch = Archetype("boss switch", "switch", {"color": BOSS_COLOR})
        gate = Archetype("boss gate", "gate", {"color": BOSS_COLOR, "open": False})
        archetype, first = self.add_archetypes([switch, gate]), self.add_colors(self._rooms)
        self.spawn_table = self.spawn_table._replace(boss_switch=archetype, boss_color=first)
        further = {first + n: f"{BOSS_COLOR}-{n + 1}" for n in range(1, self._rooms)}
        return {first: BOSS_COLOR} | further

    def _spawn_table(self, options: ContentOptions) -> SpawnTable:
        brief, catalog = self.brief, self.catalog
        hero = brief.settings.hero or Hero()
        roles, costs = catalog.roles, catalog.costs(hero)
        weights, quota = catalog.weights.copy(), []
        capped = np.zeros(len(roles), bool)
        capped[self._drawable :] = True
        names = [archetype.name for archetype in catalog.archetypes]
        for name in filter(brief.mentions, brief.settings.entities):
            archetype = names.index(name)
            capped[archetype] = brief.band(name).high < np.inf or name in brief.objectives
            count = wished(brief, name, float(capped[archetype] and weights[archetype] > 0))
            quota += [archetype] * (count + 1 - names.count(name))
            if len(quota) > most_things(brief):
                raise ImpossibleError(
                    f"with {name}, the counts of [entities] come to more than the "
                    f"{most_things(brief):,} that this dungeon can hold",
                    "lower them",
                )
        weights[capped] = 0
        encounters = [e for e in self._encounters(options) if e.floor <= options.floor]
        rows = [weights * (roles == role) for role in range(INERT + 1)]
        rows += [rows[ENEMY] * self._fit_for(encounter) for encounter in encounters]
        odds = [e.weight * row.any() for e, row in zip(encounters, rows[INERT + 1 :], strict=True)]
        if not any(odds):  # No encounter suits these enemies, so they come one at a time.
            encounters, odds, rows = [Encounter()], [1.0], [*rows[: INERT + 1], rows[ENEMY]]
        is_placed = ~capped | np.isin(np.arange(len(roles)), quota)
        beatable = np.flatnonzero((roles == ENEMY) & (costs < hero.hp) & is_placed).tolist()
        if catalog.fights:
            boss = max(beatable, key=costs.item, default=0)
        else:  # Nothing tells how strong they are, so it is the rarest, and the last of those.
            boss = min(reversed(beatable), key=catalog.weights.item, default=0)
        quota.sort(key=lambda archetype: (roles.item(archetype), archetype != boss))
        return SpawnTable(
            roles=roles,
            costs=costs,
            guards=(catalog.stats["behavior"] == GUARD).astype(np.int64),
            encounters=np.array([(*sorted(e.count), e.waves) for e in encounters], _ENCOUNTER),
            weights=np.cumsum(rows, axis=1),
            odds=np.cumsum(odds, dtype=float),
            quota=np.array(quota, np.int64),
            quota_from=roles[quota].searchsorted(np.arange(INERT + 2)),
            boss=boss,
            boss_is_capped=bool(capped[boss]),
            boss_switch=0,
            boss_color=0,
            fights=catalog.fights,
            health=hero.hp,
            cap=2 + options.floor,
            fewest_enemies=whole_band(brief, "enemies")[0]
            - int((roles[self._drawable :] == ENEMY).sum()),
            empty_rooms=options.empty_rooms,
        )

    def _encounters(self, options: ContentOptions) -> list[Encounter]:
        if options.encounters is None:
            return _built_in_encounters()
        with located(f"options.encounters: {options.encounters}"):
            path = self.brief.folder / options.encounters
            encounters = convert(read_toml(path), dict[str, Encounter])
            if not 0 < len(encounters) <= MAX_ENCOUNTERS:
                raise InputError(f"give from 1 to {MAX_ENCOUNTERS:,} encounters, each as [NAME]")
            for name, encounter in encounters.items():
                for enemy in encounter.enemies:
                    if enemy not in self.catalog.numbers:
                        with located(name):
                            raise unknown("enemy", enemy, self.catalog.numbers)
        return list(encounters.values())

    def _fit_for(self, encounter: Encounter) -> list[bool]:
        """An enemy that has none of our behaviours, as it may without fights, suits any."""
        names = set(encounter.enemies)
        unsuited = set(BEHAVIORS).difference(encounter.behaviors or BEHAVIORS)
        return [
            (archetype.name in names or not names)
            and str(archetype.properties.get("behavior")).lower() not in unsuited
            for archetype in self.catalog.archetypes
        ]

    def _ranges(self, rooms: int) -> dict[str, tuple[int, int]]:
        brief = self.brief
        path = brief.band("path_length")
        usual = min(rooms / 5.0, rooms**0.5 / 1.3, min(path.high, 1e9) // (0.55 * sum(brief.size)))
        usual = max(usual, min(rooms / 3, path.low / (1.5 * sum(brief.size))))
        small = wished(brief, "small_keys", 0)
        locks = whole_band(brief, "locks")
        usual = wished(brief, "locks", max(usual, small))
        keys = max(small, wished(brief, "keys", usual))
        keys = min(keys, locks[1])
        loops = wished(brief, "loops", rooms / 7)
        dials = {
            "keys": self._range("keys", keys, rooms),
            "small_keys": self._range("small_keys", small, rooms),
            "vaults": (max(0, locks[0] - keys), max(0, locks[0] - keys)),
            "loops": self._range("loops", loops, 2 * rooms),
            "threat": (0, FULL_THREAT) if self.enemies_matter else (_USUAL_THREAT, _USUAL_THREAT),
            "potion_supply": (0, 400) if "potions" in brief.objectives else (100, 100),
            "treasure_supply": (0, 400) if "treasures" in brief.objectives else (100, 100),
            "seed": (0, 2**30),
        }
        if "locks" in brief.objectives and not brief.mentions("keys"):
            dials["keys"] = self._range("locks", keys, rooms)
        if self._adds_locks:
            self._require_keys_for_locks(small)
            return dials
        return dials | dict.fromkeys(("keys", "small_keys", "vaults"), (0, 0))

    def _require_keys_for_locks(self, small: int) -> None:
        brief, locks = self.brief, whole_band(self.brief, "locks")
        if locks[0] > whole_band(brief, "keys")[1] and not brief.band("keys").high > small:
            raise ImpossibleError("more locks than keys need a coloured key to share", "add one")
        if whole_band(brief, "keys")[0] > locks[1]:
            raise ImpossibleError(
                f"keys{brief.band('keys')} with locks{brief.band('locks')} is impossible: there "
                "are never more keys than locks. Raise locks, or leave it out"
            )

    def _range(self, metric: str, usual: int, most: int) -> tuple[int, int]:
        """A count is fixed, unless it is an objective."""
        if metric in self.brief.objectives:
            return whole_band(self.brief, metric, most)
        return usual, usual

    def counts(self, dials: Records, rooms: Records) -> IntArray:
        """For each dungeon, how many things of each role it is to have."""
        threat = dials["threat"] / FULL_THREAT
        shares = np.zeros((len(dials), INERT + 1))
        shares[:, ENEMY] = (0.2 + 2.2 * threat) * growth_by(self.floor)
        shares[:, POTION] = 0.004 * (1 - threat) * dials["potion_supply"]
        shares[:, TREASURE] = 0.005 * dials["treasure_supply"]
        shares[:, INERT] = 0.5
        counts = (shares * rooms[:, None] + 0.5).astype(np.int64)
        counts[:, ENEMY] = np.minimum(counts[:, ENEMY], rooms * self.spawn_table.cap)
        return np.asarray(np.minimum(np.maximum(counts, self._low), self._high))

    def stock(self, batch: DungeonBatch, most: int, keys: int) -> Contents:
        """Give each dungeon the pinned things, space for `most` more, and stops for `keys`."""
        pinned = len(self.pinned)
        batch.things = Lists.empty(len(batch), pinned + most + 1, THING)
        batch.things.rows[:, :pinned], batch.things.counts[:] = self.pinned, pinned
        return Contents(batch.things, np.zeros((len(batch), keys + 3), np.int64))

    def _most_harm(self) -> float:
        """What fighting every enemy would cost at full threat, if each cost twice the mean."""
        costs, weights = self.spawn_table.costs, np.diff(self.spawn_table.weights[ENEMY], prepend=0)
        count = self.counts(self.dials.most, np.array([self._rooms]))[0, ENEMY]
        usual = (costs * weights).sum() / (weights.sum() or 1)
        fixed = (
            costs[[self.spawn_table.boss, *self.spawn_table.quota]].sum()
            + costs[self._drawable :].sum()
        )
        return float(2 * usual * count + fixed)

    def limits(self) -> Mapping[str, Limit]:
        limits = {}
        for role, name in ROLE_METRICS.items():
            least = int(self._quotas[role] + self._present[role])
            cause = "the counts and weights of your [entities] allow no other"
            limits[name] = Limit(cause, least, np.inf if self._drawn[role] else least)
        keys = self.brief.band("keys").high
        limits["small_keys"] = Limit("they count among the keys", high=keys)
        if self._most_harm() < self.spawn_table.health:
            cause = "these enemies are too weak to kill this hero; weaken [hero], or add [entities]"
            limits["difficulty"] = Limit(cause, high=0)
        if self._adds_locks:
            legs, (width, height) = most_keys(self.dials.most) + 1, self.brief.size
            cause = "ask for more keys, or raise the size"
            limits["path_length"] = Limit(cause, high=legs * (width - 2) * (height - 2))
        return limits | self._fixed_counts()

    def _fixed_counts(self) -> dict[str, Limit]:
        """Those that only a graph and its contents decide."""
        placed = self.catalog.archetypes[self._drawable :][: len(self.pinned)]
        roles = [role_of(archetype.type, archetype.properties) for archetype in placed]
        of_roles = {"one_way_doors": "one_way", "secrets": "secret", "portals": "portal"}
        if not self.spawn_table.boss_switch:
            of_roles |= {"switches": "switch", "gates": "gate"}
        if not self._adds_locks:
            of_roles |= {"keys": "key", "locks": "lock"}
        own = self.brief.settings.entities
        counts = {name: roles.count(role) for name, role in of_roles.items() if name not in own}
        if not self._adds_locks:
            counts["small_keys"] = sum(a.type == "key" and not a.properties for a in placed)
        for name, table in own.items():
            if table["role"] in ("key", "lock"):
                counts[name] = sum(archetype.name == name for archetype in placed)
        cause = "options.graph and options.contents decide how many there are"
        return {name: Limit(cause, count, count) for name, count in counts.items()}


@functools.cache
def _built_in_encounters() -> list[Encounter]:
    return list(convert(read_toml(DATA / "encounters.toml"), dict[str, Encounter]).values())
