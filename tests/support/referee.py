"""The rules of docs/dungeon-rules.md in plain Python, for tests alone. It imports nothing of pcg.

Every function takes the data of a level file, or a level (which it turns into that).

    replay(level)            the game after its `solution`: .outcome == "won"
    broken_guarantees(level) a set of `check` codes, by brute force over tiles and inventories
    fewest_moves(level)      `path_length`, or None
    can_be_won(level)        by brute force over whole games: for tiny levels only
"""

import collections
import copy
from fractions import Fraction

STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
CLOCKWISE = "RDLU"
BEATS = {"patrol": "RRRLLLLLLRRR", "wander": "RDLLULUURRDD"}


def beside(at, move):
    return at[0] + STEPS[move][0], at[1] + STEPS[move][1]


def sign(number):
    return (number > 0) - (number < 0)


class Map:
    def __init__(self, level):
        data = level if isinstance(level, dict) else level.kind.to_json(level)
        self.data = data
        walkable = {"."} | {g for g, t in data.get("legend", {}).items() if t["walkable"]}
        rows = enumerate(data["tiles"])
        self.floor = {(x, y) for y, row in rows for x, g in enumerate(row) if g in walkable}
        entities = [dict(e, at=(e["x"], e["y"])) for e in data["entities"]]
        [self.start] = [e["at"] for e in entities if e["type"] == "start"]
        [self.exit] = [e["at"] for e in entities if e["type"] == "exit"]
        self.things = [e for e in entities if e["type"] not in ("start", "exit")]
        self.hero = {"hp": 40, "attack": 5, "armor": 0} | data.get("hero", {})
        self.lock_at = {
            (lock["x"] + dx, lock["y"] + dy): number
            for number, lock in self.each("lock")
            for dx in range(lock.get("width", 1))
            for dy in range(lock.get("height", 1))
        }
        self.mechanism_at = {
            (thing["x"] + dx, thing["y"] + dy): thing
            for _, thing in self.each("one_way", "secret", "portal", "switch", "gate")
            for dx in range(thing.get("width", 1))
            for dy in range(thing.get("height", 1))
        }
        self.secrets = {at for at, thing in self.mechanism_at.items() if thing["type"] == "secret"}
        self.keys_at = collections.defaultdict(set)
        for number, key in self.each("key"):
            self.keys_at[key["at"]].add(number)

    def each(self, *types):
        return [(n, thing) for n, thing in enumerate(self.things) if thing["type"] in types]

    def step(self, at, used, move):
        """Enemies aside. `used` has the keys taken and the small locks opened, by number, and
        the colours whose gates are flipped.
        """
        to = beside(at, move)
        if to not in self.floor:
            return None
        lock = self.lock_at.get(to)
        if lock is not None and lock not in used:
            color = self.things[lock].get("color")
            had = [self.things[n] for n in used if isinstance(n, int)]
            alike = [thing["type"] for thing in had if thing.get("color") == color]
            if alike.count("key") <= alike.count("lock"):
                return None
            if not color:
                used = used | {lock}
        if thing := self.mechanism_at.get(to):
            color = thing.get("color") or ""
            if thing["type"] == "one_way" and thing["direction"] != move:
                return None
            if thing["type"] == "gate" and thing.get("open", False) == (color in used):
                return None
            if thing["type"] == "switch":
                used = used ^ {color}
            if thing["type"] == "portal":
                to = tuple(thing["to"])
        return to, used | self.keys_at[to] if to in self.keys_at else used

    def states(self, past_exit=False, shunned=(), first=None):
        """The moves to every state of keys and locks, and the states that lead to each."""
        first = first or (self.start, frozenset(self.keys_at.get(self.start, ())))
        moves, sources, queue = {first: 0}, collections.defaultdict(list), [first]
        for state in queue:
            for move in STEPS if past_exit or state[0] != self.exit else ():
                if (after := self.step(*state, move)) and after[0] not in shunned:
                    sources[after].append(state)
                    if after not in moves:
                        moves[after] = moves[state] + 1
                        queue.append(after)
        return moves, sources

    def sees(self, at, other, sight):
        dx, dy = other[0] - at[0], other[1] - at[1]
        if dx**2 + dy**2 > sight**2:
            return False
        count = max(abs(dx), abs(dy))

        def along(d, k):
            return sign(d) * int(Fraction(abs(d) * k, count) + Fraction(1, 2))

        between = ((at[0] + along(dx, k), at[1] + along(dy, k)) for k in range(1, count))
        return all(tile in self.floor for tile in between)

    def room_of(self, thing):
        for number, room in enumerate(self.data.get("rooms", ())):
            x, y, width, height = room["bounds"]
            if x <= thing["x"] < x + width and y <= thing["y"] < y + height:
                return number
        return None


class Game:
    def __init__(self, level):
        self.map = world = Map(level)
        self.at, self.hp, self.outcome = world.start, world.hero["hp"], "playing"
        self.used = frozenset(world.keys_at.get(world.start, ()))
        self.gone = set()
        enemies = world.each("enemy") if world.data.get("fights", True) else []
        rooms = {n: world.room_of(enemy) for n, enemy in enemies}
        self.before = {
            n: {m for m, o in enemies if rooms[m] == rooms[n] and wave(o) < wave(enemy)}
            for n, enemy in enemies
        }
        self.places = {n: None if self.before[n] else enemy["at"] for n, enemy in enemies}
        self.moods = dict.fromkeys(self.places, 0)
        self.meet()

    def move(self, move):
        after = self.map.step(self.at, self.used, move) if self.outcome == "playing" else None
        if after is None:
            return False
        self.at, self.used = after
        self.meet()
        for number in self.places:
            if self.outcome == "playing" and number not in self.gone:
                self.act(number)
        return True

    def meet(self):
        for number, place in self.places.items():
            if place == self.at and number not in self.gone:
                self.fight(number)
        if self.outcome == "died":
            return
        for number, item in self.map.each("potion", "treasure"):
            if item["at"] == self.at and number not in self.gone:
                self.gone.add(number)
                if item["type"] == "potion":
                    self.hp = min(self.map.hero["hp"], self.hp + item.get("heal", 10))
        if self.at == self.map.exit:
            self.outcome = "won"

    def fight(self, number):
        hero, enemy = self.map.hero, {"hp": 10, "attack": 10, "armor": 0} | self.map.things[number]
        while self.hp > 0:
            enemy["hp"] -= max(1, hero["attack"] - enemy["armor"])
            if enemy["hp"] <= 0:
                self.gone.add(number)
                return
            self.hp -= max(1, enemy["attack"] - hero["armor"])
        self.hp, self.outcome = 0, "died"

    def act(self, number):
        world, enemy, at = self.map, self.map.things[number], self.places[number]
        behavior, home, mood = enemy.get("behavior", "guard"), enemy["at"], self.moods[number]
        if at is None:
            if self.before[number] <= self.gone and not world.sees(self.at, home, 8):
                self.places[number] = home
            return
        if behavior == "guard" or max(abs(at[0] - self.at[0]), abs(at[1] - self.at[1])) > 10:
            return
        if world.sees(at, self.at, enemy.get("sight", 4)):
            to, mood = self.towards(at, self.at), "returning"
        elif mood == "returning":
            to = self.towards(at, home)
            mood = 0 if to in (at, home) else mood
        elif behavior == "chase":
            to = at
        else:
            upright = not {beside(home, "L"), beside(home, "R")} & world.floor
            turn = upright if behavior == "patrol" else number
            to = beside(at, CLOCKWISE[(CLOCKWISE.index(BEATS[behavior][mood]) + turn) % 4])
            to = to if self.is_free(to) else at
            mood = mood + 1 if mood < 11 else 0 if to == home else "returning"
        self.places[number], self.moods[number] = to, mood
        if to == self.at:
            self.fight(number)

    def is_free(self, tile):
        built_on = tile in self.map.lock_at or tile in self.map.mechanism_at
        return tile in self.map.floor and not built_on and tile != self.map.exit

    def towards(self, at, goal):
        dx, dy = goal[0] - at[0], goal[1] - at[1]
        steps = [(at[0] + sign(dx), at[1]), (at[0], at[1] + sign(dy))]
        ordered = steps if abs(dx) >= abs(dy) else steps[::-1]
        return next((to for to in ordered if to != at and self.is_free(to)), at)

    def fork(self):
        other = copy.copy(self)
        other.gone, other.places, other.moods = set(self.gone), dict(self.places), dict(self.moods)
        return other

    def key(self):
        living = [(n, at, self.moods[n]) for n, at in self.places.items() if n not in self.gone]
        return self.at, self.hp, self.used, frozenset(self.gone), *living


def wave(enemy):
    return enemy.get("wave") or 1


def replay(level, moves=None):
    """The game after the moves, or after the level's solution. An illegal move is "refused"."""
    game = Game(level)
    for move in game.map.data["solution"] if moves is None else moves:
        if not game.move(move):
            game.outcome = "refused"
    return game


def can_be_won(level):
    queue = [Game(level)]
    seen = set()
    for game in queue:
        for move in STEPS:
            after = game.fork()
            if after.move(move) and after.key() not in seen:
                if after.outcome == "won":
                    return True
                seen.add(after.key())
                queue.append(after)
    return False


def fewest_moves(level):
    world = Map(level)
    return min((n for (at, _), n in world.states()[0].items() if at == world.exit), default=None)


def winning_states(world, moves, sources):
    safe = [state for state in moves if state[0] == world.exit]
    seen = set(safe)
    for state in safe:
        safe += [source for source in set(sources[state]) if source not in seen]
        seen.update(sources[state])
    return seen


def is_stranded(level, moves, without_secrets=False):
    """Whether these moves can be made, enemies aside, and leave no way to the exit."""
    world = Map(level)
    shunned = world.secrets if without_secrets else ()
    state = world.start, frozenset(world.keys_at.get(world.start, ()))
    for move in moves:
        state = world.step(*state, move)
        if state is None or state[0] in shunned:
            return False
    return all(at != world.exit for at, _ in world.states(shunned=shunned, first=state)[0])


def broken_guarantees(level, generated=False):
    """Fights aside. A `generated` level must also be walled in, with no needless lock."""
    world = Map(level)
    moves, sources = world.states()
    codes, seen = set(), winning_states(world, moves, sources)
    if len(seen) < len(moves):
        codes.add("soft_lock" if seen else "unsolvable")
    elif world.secrets:
        in_sight, sources = world.states(shunned=world.secrets)
        if len(winning_states(world, in_sight, sources)) < len(in_sight):
            codes.add("needs_secret")
    before_exit = {at for at, _ in moves} - {world.exit}
    if any(item["at"] not in before_exit for _, item in world.each("key", "potion", "treasure")):
        codes.add("unreachable")
    if world.floor - {at for at, _ in moves}:
        stood = {at for at, _ in world.states(past_exit=True)[0]}
        portals = {at for at, thing in world.mechanism_at.items() if thing["type"] == "portal"}
        if world.floor - stood - (portals & {beside(at, move) for at in stood for move in STEPS}):
            codes.add("unreachable")
    if generated:
        width, height = len(world.data["tiles"][0]), len(world.data["tiles"])
        if any(x in (0, width - 1) or y in (0, height - 1) for x, y in world.floor):
            codes.add("open_wall")
        if any(is_needless(world, number) for number, _ in world.each("lock")):
            codes.add("needless_lock")
    return codes


def is_needless(world, lock):
    tiles = {at for at, number in world.lock_at.items() if number == lock}
    sides = ({beside(at, move) for at in tiles for move in STEPS} & world.floor) - tiles
    if sides & world.lock_at.keys():
        return len(sides) == 1
    joined = sorted(sides)[:1]
    seen = set(joined)
    for at in joined:
        new = ({beside(at, move) for move in STEPS} & world.floor) - seen
        new -= world.lock_at.keys()
        joined += new
        seen |= new
    return sides <= seen
