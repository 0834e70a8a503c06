"""Seeded ways to damage a good file, for testing that its reader refuses it cleanly.

    for seed, data in damaged(good_bytes, "toml", count=200):
        path.write_bytes(data)
        with blame(seed, data):     # Lets an InputError pass; anything else fails, and says how.
            read(path)

The same bytes and seed give the same damage. `in_tree` damages plain dicts and lists.
"""

import contextlib
import copy
import json
import random
import re
import signal
import tomllib
from xml.etree import ElementTree

from pcg import InputError

NAN, INF = float("nan"), float("inf")
NUMBERS = [0, 1, -1, 2, 3, 255, 256, 65536, 10**6, 2**31, -(2**31) - 1, 2**63, 10**30, 10**400]
NUMBERS += [0.5, -0.5, 1e-320, 1e30, 1e308, -1e308, NAN, INF, -INF]
TEXTS = ["", " ", "x", "-1", "1e999", "nan", "\0", "\n", "²", "é龍🐉", "[/b]", '<&">', "{0}%s"]
TEXTS += [".", "..", "x" * 5000, "9" * 5000]
OTHERS = [None, True, False, [], {}, [[]], [None], [1, 2], ["x"], {"x": 1}, [{}]]
NOISE = [
    b"\0",
    b"\xff",
    b"\xef\xbb\xbf",
    b"\r",
    b"\n",
    b"\t",
    b'"',
    b",",
    b"[" * 3000,
    b"<a>" * 3000,
]


def in_bytes(data, rng):
    """Cut the file short, or drop, repeat, overwrite or insert a few bytes."""
    start = rng.randrange(len(data) + 1)
    end = start + rng.choice([1, 1, 2, 8, 64])
    head, part, tail = data[:start], data[start:end], data[end:]
    middles = [b"", part * rng.choice([2, 500]), rng.randbytes(len(part)), rng.choice(NOISE) + part]
    return head if rng.random() < 0.15 else head + rng.choice(middles) + tail


def in_lines(data, rng):
    """Drop, repeat or move a line, or change one of its words or characters."""
    lines = data.decode(errors="replace").splitlines(keepends=True) or [""]
    at = rng.randrange(len(lines))
    line, way = lines.pop(at), rng.randrange(8)
    if way == 1:
        lines[at:at] = [line] * rng.choice([2, 50])
    elif way == 2:
        lines.insert(rng.randrange(len(lines) + 1), line)
    elif way in (3, 4):
        lines.insert(at, _swap(r"[\w.+-]+", line, str(rng.choice(NUMBERS + TEXTS)), rng))
    elif way:
        lines.insert(at, _swap(r".", line, rng.choice("".join(lines) or "x"), rng))
    return "".join(lines).encode()


def _swap(pattern, text, new, rng):
    spans = [match.span() for match in re.finditer(pattern, text)] or [(0, 0)]
    start, end = rng.choice(spans)
    return text[:start] + new + text[end:]


def odd_value(old, rng):
    """A stand-in for `old`: more often than not of its own type, so as to get past a schema."""
    if rng.random() < 0.65:
        if isinstance(old, bool):
            return not old
        if isinstance(old, int | float):
            return rng.choice([rng.choice(NUMBERS), rng.choice([old + 1, old - 1, -old, old * 2])])
        if isinstance(old, str):
            return rng.choice([rng.choice(TEXTS), in_lines(old.encode(), rng).decode()])
        if isinstance(old, list):
            return copy.deepcopy(rng.choice([old[:1], old[:-1], old[::-1], old * 2, [old]]))
    return copy.deepcopy(rng.choice(NUMBERS + TEXTS + OTHERS))


def in_tree(tree, rng):
    """A copy of nested dicts and lists with one value changed, dropped, repeated or renamed."""
    tree = copy.deepcopy(tree)
    # Places that differ only by an index count as one, or long lists would draw all the damage.
    places = {}

    def visit(node, path):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            here = (*path, key if isinstance(node, dict) else None)
            places.setdefault(here, []).append((node, key))
            if isinstance(child, dict | list):
                visit(child, here)

    visit(tree, ())
    if not places:
        return tree
    alike = rng.choice(list(places.values()))
    (node, key), (other, other_key), way = rng.choice(alike), rng.choice(alike), rng.randrange(10)
    if way == 0:
        del node[key]
    elif way == 1 and isinstance(node, list):
        node.insert(key, copy.deepcopy(node[key]))
    elif way == 1:
        node[rng.choice(TEXTS)] = node.pop(key)
    elif way == 2 and len(alike) > 1:
        node[key] = copy.deepcopy(other[other_key])
    else:
        node[key] = odd_value(node[key], rng)
    return tree


def in_json(data, rng):
    return json.dumps(in_tree(json.loads(data), rng)).encode()


def in_toml(data, rng):
    tree = in_tree(tomllib.loads(data.decode()), rng)
    return "".join(f"{_toml(key)} = {_toml(value)}\n" for key, value in tree.items()).encode()


def _toml(value):
    """As inline TOML, which has no null: a date, which no reader expects, takes its place."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    return "2001-02-03" if value is None else str(value)


def in_xml(data, rng):
    """Drop, repeat or move an element, or change its text or one of its attributes."""
    root = ElementTree.fromstring(data)
    parents = {child: parent for parent in root.iter() for child in parent}
    tag = rng.choice(sorted({element.tag for element in root.iter()}))
    element, way = rng.choice(list(root.iter(tag))), rng.randrange(10)
    if way < 3 and element is not root:
        home = [None, parents[element], rng.choice(list(root.iter()))][way]
        if home is None:
            parents[element].remove(element)
        else:
            home.append(copy.deepcopy(element))
    elif not element.attrib or (way < 7 and (element.text or "").strip()):
        element.text = in_lines((element.text or "").encode(), rng).decode()
    else:
        name = rng.choice(list(element.attrib))
        old = element.attrib.pop(name)
        if way < 9:
            element.set(name, str(odd_value(int(old) if old.isdecimal() else old, rng)))
    return ElementTree.tostring(root)


TREES = {"json": in_json, "toml": in_toml, "xml": in_xml}


def damage(data, syntax, seed):
    """`data` damaged once or twice. `syntax` is json, toml, xml, lines or bytes."""
    rng = random.Random(seed)
    ways = [in_bytes] if syntax == "bytes" else [in_bytes, in_lines, in_lines]
    if syntax in TREES and rng.random() < 0.85:
        ways = [TREES[syntax]]
    for _ in range(rng.choice([1, 1, 2])):
        # The first blow may leave no tree for the second.
        with contextlib.suppress(ElementTree.ParseError, ValueError, OverflowError):
            data = rng.choice(ways)(data, rng)
    return data


def damaged(data, syntax, count, first=0):
    """(seed, damaged bytes) for `count` seeds."""
    return ((seed, damage(data, syntax, seed)) for seed in range(first, first + count))


@contextlib.contextmanager
def blame(seed, data=b"", allowed=InputError, seconds=60):
    """Swallow a refusal. Any other error, or this many CPU seconds, fails and names the seed."""

    def hang(*_):
        raise SystemError(f"still running after {seconds} CPU seconds")

    before = signal.signal(signal.SIGVTALRM, hang)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    except allowed:
        pass
    except Exception as error:
        error.add_note(f"Damage of seed {seed}: {data[:2000]!r}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
