"""How many keys, enemies and items a recipe calls for, and of which sorts."""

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
    BEHAVIOR,
    BEHAVIORS,
    ENEMY,
    INERT,
    POTION,
    ROLE,
    TREASURE,
    Cast,
    Sort,
    ruled,
)
from pcg.kinds.dungeon.batch import SORT, THING_COLUMNS, TILE, DungeonBatch
from pcg.kinds.dungeon.settings import Hero
from pcg.kinds.grid.level import Entity

from ..library.template import data_file
from ..options import ContentOptions, most_things, whole_band, wished

# The genes that every genotype has beside its layout. A vault is a further lock for a coloured
# key. THREAT is in thousandths, and the two supplies in hundredths of what is usual.
KEYS, SMALL, VAULTS, LOOPS, THREAT, POTION_SUPPLY, TREASURE_SUPPLY, SEED = range(8)
FULL_THREAT = 1000

# The columns of `Troupe.encounters`.
LEAST, MOST, WAVES = range(3)

ROLE_METRICS = {ENEMY: "enemies", POTION: "potions", TREASURE: "treasures"}

MAX_ENCOUNTERS = 1_000
_USUAL_THREAT = 300
_OF_THE_LAYOUT = {
    *("path_length", "rooms", "loops", "keys", "small_keys", "locks", "potions", "treasures"),
    *("dead_ends", "floor_share", "symmetry", "spread", "largest_void", "corridor_share"),
    *("room_variety", "exit_depth", "smallest_zone", "key_distance"),
}

_Count = Annotated[int, msgspec.Meta(ge=1, le=1000)]


class Encounter(Table):
    behaviors: tuple[Literal["guard", "patrol", "wander", "chase"], ...] = ()
    enemies: tuple[str, ...] = ()
    count: tuple[_Count, _Count] = (1, 1)
    weight: Annotated[float, msgspec.Meta(ge=0, le=1e6)] = 1.0
    floor: _Count = 1
    waves: _Count = 1


class Troupe(NamedTuple):
    """What `contents` draws from."""

    roles: IntArray
    costs: IntArray
    """The hit points that a fight with each sort takes."""
    guards: IntArray
    encounters: IntArray
    weights: FloatArray
    """Running totals over the sorts: a row for each role, and then one for each encounter."""
    odds: FloatArray
    """Running totals over the encounters."""
    quota: IntArray
    """Sorts that the recipe requires, once for each that it must have, in the order of roles."""
    quota_from: IntArray
    """Where in `quota` each role begins."""
    boss: int
    """A sort, or 0."""
    health: int
    cap: int
    """The most enemies in one room, unless the recipe requires more."""
    fewest: int
    empty: float


class Dials(Integers):
    """Only the dials that can turn are genes."""

    def __init__(self, ranges: list[tuple[int, int]]) -> None:
        self.least, self.most = np.array(ranges).T
        self._free = np.flatnonzero(self.least != self.most)
        super().__init__(self.least[self._free], self.most[self._free])

    def settings(self, genes: IntArray) -> IntArray:
        """Every dial, for each row of genes."""
        dials: IntArray = self.least[None].repeat(len(genes), axis=0)
        dials[:, self._free] = genes
        return dials


class Population:
    def __init__(
        self, brief: Brief, options: ContentOptions, rooms: int, pinned: Sequence[Entity]
    ) -> None:
        self.brief, self.floor, self._rooms = brief, options.floor, rooms
        self.cast = Cast.of(brief.settings)
        self._drawable = len(self.cast.sorts)
        self.pinned = np.zeros((len(pinned), THING_COLUMNS), np.int64)
        """Rows of `things` that every dungeon has. Each is a sort of its own."""
        if pinned:
            own = [
                Sort(ruled(e.type, e.properties).name or e.type, e.type, e.properties)
                for e in pinned
            ]
            self.cast = Cast([*self.cast.sorts, *own])
            self.pinned[:, SORT] = self._drawable + np.arange(len(pinned))
            self.pinned[:, TILE] = [e.y * brief.size[0] + e.x for e in pinned]
        named = {*brief.require, *brief.objectives} - brief.settings.entities.keys()
        named -= {"enemies"} - brief.objectives.keys()
        self.steered = any(not name.endswith("_rooms") for name in named - _OF_THE_LAYOUT)
        """Whether the recipe asks for something that the enemies may decide."""
        self.troupe = self._troupe(options)
        self.dials = Dials(self._ranges(rooms))
        roles = self.troupe.roles
        self._quotas = np.diff(self.troupe.quota_from)
        self._drawn = self.troupe.weights[: INERT + 1, -1] > 0
        bands = [whole_band(brief, ROLE_METRICS.get(role, "")) for role in range(INERT + 1)]
        self._present = np.bincount(roles[self._drawable :], minlength=INERT + 1)
        self._low, self._high = np.maximum(np.array(bands).T - self._present, 0)
        self._low = np.maximum(self._low, self._quotas)
        self._high = np.where(self._drawn, np.maximum(self._high, self._low), self._quotas)

    def _troupe(self, options: ContentOptions) -> Troupe:
        brief, cast = self.brief, self.cast
        hero = brief.settings.hero or Hero()
        roles, costs = cast.stats[:, ROLE].copy(), cast.costs(hero)
        weights, quota = cast.weights.copy(), []
        capped = np.zeros(len(roles), bool)
        capped[self._drawable :] = True
        names = [sort.name for sort in cast.sorts]
        for name in filter(brief.mentions, brief.settings.entities):
            sort = names.index(name)
            capped[sort] = brief.band(name).high < np.inf or name in brief.objectives
            count = wished(brief, name, float(capped[sort] and weights[sort] > 0))
            quota += [sort] * (count + 1 - names.count(name))
            if len(quota) > most_things(brief):
                raise ImpossibleError(
                    f"with {name}, the counts of [entities] come to more than the "
                    f"{most_things(brief):,} that this dungeon can hold",
                    "lower them",
                )
        quota.sort(key=roles.item)
        weights[capped] = 0
        encounters = [e for e in self._encounters(options) if e.floor <= options.floor]
        rows = [weights * (roles == role) for role in range(INERT + 1)]
        rows += [rows[ENEMY] * self._fit_for(encounter) for encounter in encounters]
        odds = [e.weight * row.any() for e, row in zip(encounters, rows[INERT + 1 :], strict=True)]
        if not any(odds):  # No encounter suits these enemies, so they come one at a time.
            encounters, odds, rows = [Encounter()], [1.0], [*rows[: INERT + 1], rows[ENEMY]]
        beatable = (roles == ENEMY) & (costs < hero.hp) & ~capped
        return Troupe(
            roles=roles,
            costs=costs,
            guards=(cast.stats[:, BEHAVIOR] == BEHAVIORS.index("guard")).astype(np.int64),
            encounters=np.array([(*sorted(e.count), e.waves) for e in encounters]),
            weights=np.cumsum(rows, axis=1),
            odds=np.cumsum(odds, dtype=float),
            quota=np.array(quota, np.int64),
            quota_from=roles[quota].searchsorted(np.arange(INERT + 2)),
            boss=int(((costs + 1) * beatable).argmax()),
            health=hero.hp,
            cap=2 + options.floor,
            fewest=whole_band(brief, "enemies")[0] - int((roles[self._drawable :] == ENEMY).sum()),
            empty=options.empty_rooms,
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
                    if enemy not in self.cast.numbers:
                        with located(name):
                            raise unknown("enemy", enemy, self.cast.numbers)
        return list(encounters.values())

    def _fit_for(self, encounter: Encounter) -> list[bool]:
        names, behaviors = set(encounter.enemies), set(encounter.behaviors or BEHAVIORS)
        return [
            (sort.name in names or not names) and BEHAVIORS[behavior] in behaviors
            for sort, behavior in zip(self.cast.sorts, self.cast.stats[:, BEHAVIOR], strict=True)
        ]

    def _ranges(self, rooms: int) -> list[tuple[int, int]]:
        brief = self.brief
        path = brief.band("path_length")
        usual = min(rooms / 5.0, rooms**0.5 / 1.3, min(path.high, 1e9) // (0.55 * sum(brief.size)))
        usual = max(usual, min(rooms / 3, path.low / (1.5 * sum(brief.size))))
        small = wished(brief, "small_keys", 0)
        locks = whole_band(brief, "locks")
        if locks[0] > whole_band(brief, "keys")[1] and not brief.band("keys").high > small:
            raise ImpossibleError("more locks than keys need a coloured key to share", "add one")
        if whole_band(brief, "keys")[0] > locks[1]:
            raise ImpossibleError(
                f"keys{brief.band('keys')} with locks{brief.band('locks')} is impossible: there "
                "are never more keys than locks. Raise locks, or leave it out"
            )
        usual = wished(brief, "locks", max(usual, small))
        keys = max(small, wished(brief, "keys", usual))
        keys = min(keys, locks[1])
        loops = wished(brief, "loops", rooms / 7)
        dials = {
            KEYS: self._range("keys", keys, rooms),
            SMALL: self._range("small_keys", small, rooms),
            VAULTS: (max(0, locks[0] - keys), max(0, locks[0] - keys)),
            LOOPS: self._range("loops", loops, 2 * rooms),
            THREAT: (0, FULL_THREAT) if self.steered else (_USUAL_THREAT, _USUAL_THREAT),
            POTION_SUPPLY: (0, 400) if "potions" in brief.objectives else (100, 100),
            TREASURE_SUPPLY: (0, 400) if "treasures" in brief.objectives else (100, 100),
            SEED: (0, 2**30),
        }
        if "locks" in brief.objectives and not brief.mentions("keys"):
            dials[KEYS] = self._range("locks", keys, rooms)
        return list(dials.values())

    def _range(self, metric: str, usual: int, most: int) -> tuple[int, int]:
        """A count is fixed, unless it is an objective."""
        return (
            whole_band(self.brief, metric, most)
            if metric in self.brief.objectives
            else (usual, usual)
        )

    def counts(self, dials: IntArray, rooms: IntArray) -> IntArray:
        """For each dungeon, how many things of each role it is to have."""
        threat = dials[:, THREAT] / FULL_THREAT
        shares = np.zeros((len(dials), INERT + 1))
        shares[:, ENEMY] = (0.2 + 2.2 * threat) * (0.85 + 0.15 * self.floor)
        shares[:, POTION] = 0.004 * (1 - threat) * dials[:, POTION_SUPPLY]
        shares[:, TREASURE] = 0.005 * dials[:, TREASURE_SUPPLY]
        shares[:, INERT] = 0.5
        counts = (shares * rooms[:, None] + 0.5).astype(np.int64)
        counts[:, ENEMY] = np.minimum(counts[:, ENEMY], rooms * self.troupe.cap)
        return np.asarray(np.minimum(np.maximum(counts, self._low), self._high))

    def stock(self, batch: DungeonBatch, most: int) -> None:
        """Give each dungeon the pinned things, and space for `most` others."""
        pinned = len(self.pinned)
        batch.things = np.zeros((len(batch), pinned + most + 1, THING_COLUMNS), np.int64)
        batch.things[:, :pinned], batch.thing_counts[:] = self.pinned, pinned

    def _most_harm(self) -> float:
        """What fighting every enemy would cost at full threat, had each twice the usual cost."""
        costs, weights = self.troupe.costs, np.diff(self.troupe.weights[ENEMY], prepend=0)
        count = self.counts(self.dials.most[None], np.array([self._rooms]))[0, ENEMY]
        usual = (costs * weights).sum() / (weights.sum() or 1)
        fixed = costs[[self.troupe.boss, *self.troupe.quota]].sum() + costs[self._drawable :].sum()
        return float(2 * usual * count + fixed)

    def limits(self) -> Mapping[str, Limit]:
        limits = {}
        for role, name in ROLE_METRICS.items():
            least = int(self._quotas[role] + self._present[role])
            cause = "the counts and weights of your [entities] allow no other"
            limits[name] = Limit(cause, least, np.inf if self._drawn[role] else least)
        keys = self.brief.band("keys").high
        limits["small_keys"] = Limit("they count among the keys", high=keys)
        if self._most_harm() < self.troupe.health:
            cause = "these enemies are too weak to kill this hero; weaken [hero], or add [entities]"
            limits["difficulty"] = Limit(cause, high=0)
        legs, (width, height) = int(self.dials.most[[KEYS, SMALL]].max()) + 1, self.brief.size
        cause = "ask for more keys, or raise the size"
        return limits | {"path_length": Limit(cause, high=legs * (width - 2) * (height - 2))}


@functools.cache
def _built_in_encounters() -> list[Encounter]:
    return list(convert(data_file("encounters.toml"), dict[str, Encounter]).values())
