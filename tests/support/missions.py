"""Missions as plain data, and judges of them that share no code with the toolkit.

A mission is `links`, each (a, b, mark, is_one_way), and `contents` by room.
"""

import collections

STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}


def options_of(links, contents):
    def spelled(a, b, mark, is_one_way):
        return f"{a} -{f'[{mark}]-' if mark else ''}{'>' if is_one_way else ''} {b}"

    return {"graph": [spelled(*link) for link in links], "contents": dict(contents)}


def random_mission(rng):
    """A tree with a few more links. Most things lie in a room that comes before their barrier."""
    rooms = ["start", *(f"r{n}" for n in range(rng.randint(2, 8))), "exit"]
    pairs = [(rooms[rng.randrange(max(0, n - 3), n)], rooms[n]) for n in range(1, len(rooms))]
    tree = len(pairs)
    for _ in range(rng.randint(0, 2)):
        a, b = rng.sample(rooms, 2)
        has_doors = all(sum(room in pair for pair in pairs) < 3 for room in (a, b))
        if has_doors and {(a, b), (b, a)}.isdisjoint(pairs):
            pairs.append((a, b))
    links, contents = [], collections.defaultdict(list)
    marks = ["small", "bombs", "hookshot", "secret", "portal", "red-gate", "red-open-gate"]
    for number, (a, b) in enumerate(pairs):
        mark = rng.choice(marks) if rng.random() < 0.45 else ""
        links.append((a, b, mark, rng.random() < (0.04 if number < tree else 0.6)))
        if mark not in ("", "secret", "portal"):
            before = rooms[: rooms.index(a) + 1] if rng.random() < 0.9 else rooms
            contents[rng.choice(before)].append("red-switch" if "gate" in mark else mark)
    contents[rng.choice(rooms[1:])].append(rng.choice(["potion", "treasure", "rat"]))
    return links, contents


def fault_of(links, contents):
    """Why it must be refused, or None, by trying every order of play."""
    ways, passed = collections.defaultdict(list), set()
    for number, (a, b, mark, is_one_way) in enumerate(links):
        ways[a].append((b, mark, number))
        if not is_one_way:
            ways[b].append((a, mark, number))

    def onward(state, finds_secrets):
        """`had` has the items, the small keys by place, the flipped colours and opened links."""
        room, had = state
        for n, thing in enumerate(contents.get(room, ())):
            if thing.endswith("switch"):
                yield room, had ^ {thing}
            elif thing == "small" or any(thing == link[2] for link in links):
                yield room, had | {(room, n) if thing == "small" else thing}
        keys = sum(isinstance(x, tuple) for x in had) - sum(isinstance(x, int) for x in had)
        for to, mark, number in ways[room]:
            if mark == "small" and number not in had:
                if keys:
                    yield room, had | {number}
            elif mark.endswith("gate"):
                switch = mark.replace("open-", "").replace("gate", "switch")
                if ("open-" in mark) != (switch in had):
                    passed.add(number)
                    yield to, had
            elif (
                mark in ("", "portal", "small")
                or mark in had
                or (mark == "secret" and finds_secrets)
            ):
                passed.add(number)
                yield to, had

    def explored(finds_secrets):
        first = ("start", frozenset())
        queue, sources = [first], {first: []}
        for state in queue:
            for after in onward(state, finds_secrets):
                if after not in sources:
                    queue.append(after)
                sources.setdefault(after, []).append(state)
        winners = [state for state in sources if state[0] == "exit"]
        winning = set(winners)
        for state in winners:
            winners += set(sources[state]) - winning
            winning.update(sources[state])
        return set(sources), winning

    reached, winning = explored(True)
    if not winning:
        return "cannot be finished"
    if reached != winning:
        return "can strand the player"
    if len(set(map(len, explored(False)))) > 1:
        return "needs a secret"
    if {room for room, _ in reached} != {room for link in links for room in link[:2]}:
        return "can never be entered"
    return "can never be passed" if len(passed) < len(links) else None


def word_for(entity):
    """An entity as a mission names it."""
    color = entity.properties.get("color")
    if entity.type in ("key", "lock"):
        return color or "small"
    if entity.type in ("switch", "gate"):
        return f"{color}-{'open-' if entity.properties.get('open') else ''}{entity.type}"
    return entity.properties.get("name", entity.type)


def traced(level):
    """By walking the tiles: each (from, to, barriers passed), and the things in each room."""
    floor = {
        (x, y) for y, row in enumerate(level.walkable.tolist()) for x, on in enumerate(row) if on
    }
    fixtures = {
        (e.x + dx, e.y + dy): e
        for e in level.entities
        if e.type in ("lock", "gate", "secret", "one_way", "portal")
        for dx in range(e.properties.get("width", 1))
        for dy in range(e.properties.get("height", 1))
    }
    owners, held = {}, {}
    for room in level.rooms:
        (left, top, width, height), name = room.bounds, room.tags[0]
        if "linking" not in room.tags:
            xs, ys = range(left + 1, left + width - 1), range(top + 1, top + height - 1)
            inside = {(x, y) for x in xs for y in ys}
            owners |= dict.fromkeys(max(pieces(inside & floor - fixtures.keys()), key=len), name)
            held[name] = collections.Counter(word_for(e) for e in level.entities if e.at in inside)
    ways = set()
    queue = [(name, tile, frozenset()) for tile, name in owners.items()]
    seen = set(queue)
    for name, (x, y), passed in queue:
        for letter, (dx, dy) in STEPS.items():
            tile, marks = (x + dx, y + dy), passed
            fixture = fixtures.get(tile)
            if fixture and fixture.type == "one_way":
                if fixture.properties["direction"] != letter:
                    continue
            elif fixture:
                marks |= {word_for(fixture)}
            if fixture and fixture.type == "portal":
                x_to, y_to = fixture.properties["to"]
                beside = (owners.get((x_to + u, y_to + v)) for u, v in STEPS.values())
                ways.add((name, next(filter(None, beside)), marks))
            elif tile in owners:
                ways |= {(name, owners[tile], marks)} if owners[tile] != name else set()
            elif tile in floor and (name, tile, marks) not in seen:
                seen.add((name, tile, marks))
                queue.append((name, tile, marks))
    return ways, held


def pieces(tiles):
    while tiles:
        piece = [tiles.pop()]
        for x, y in piece:
            beside = {(x + dx, y + dy) for dx, dy in STEPS.values()} & tiles
            tiles -= beside
            piece += beside
        yield piece


def assert_built_as_asked(level, links, contents, is_cave=False):
    """The tiles have exactly the mission's ways, so they share its proof."""
    ways, held = traced(level)
    asked = {(a, b, frozenset({mark} - {""})) for a, b, mark, _ in links}
    asked |= {(b, a, frozenset({mark} - {""})) for a, b, mark, one_way in links if not one_way}
    assert asked <= ways, asked - ways
    for a, b, marks in ways - asked:  # A cave's chamber spreads past its bounds.
        reached = [a]
        for room in reached:
            reached += {to for at, to, own in asked if at == room and own <= marks} - {*reached}
        assert is_cave and b in reached, (a, b, marks)
    for room, things in contents.items():
        assert collections.Counter(things) <= held[room]
    openers = {word_for(e) for e in level.entities if e.type in ("key", "switch")}
    wanted = [thing for things in contents.values() for thing in things if thing in openers]
    assert len(level.find("key") + level.find("switch")) == len(wanted)
