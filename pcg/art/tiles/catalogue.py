"""What the tileset's data files say."""

from __future__ import annotations

import functools
import tomllib
from importlib import resources
from typing import Any

import msgspec


class Texture(msgspec.Struct, frozen=True):
    colour: str
    stone: tuple[int, int] | None = None
    stagger: int = 0
    seam: int = 0
    chequer: int = 0
    marks: str = ""
    regular: bool = False
    """Whether the marks are in the same place on every tile."""


class Bank(msgspec.Struct):
    colour: str = "black"
    pixels: int = 0


class Area(msgspec.Struct):
    walkable: bool
    fill: Texture
    rim: list[str]
    bank: Bank = msgspec.field(default_factory=Bank)
    raised: bool = False
    round: int = 0
    meets: list[str] = []
    """Other areas that it has no rim against."""


class Wall(msgspec.Struct):
    rock: str
    top: Texture
    face: Texture
    edge: str
    back: str
    round: int = 0
    ground: str = ""
    """The floor that it goes with, which shows behind its round corners."""


class Rooms(msgspec.Struct):
    plain: list[str]
    corridor: str
    throughout: dict[str, str]
    words: dict[str, str]


class Catalogue(msgspec.Struct):
    route: str
    palette: dict[str, str]
    colours: dict[str, str]
    walls: dict[str, Wall]
    floors: dict[str, Texture]
    rooms: Rooms
    areas: dict[str, Area]
    furniture: dict[str, str]
    entities: dict[str, str]
    synonyms: dict[str, str]


@functools.cache
def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


@functools.cache
def catalogue() -> Catalogue:
    return msgspec.convert(data_file("tileset"), Catalogue)
