"""A level as the bytes of a .tmx or .tmj file: a new map, or the one that it was read from."""

from __future__ import annotations

from ...core.document import Document
from ...core.errors import GenerationError
from ...kinds.grid.level import GridLevel
from ..editor.write_back import explaining, require_same, write_back
from .document import is_xml, parsed
from .editor import TiledEditor
from .links import embedded, make_self_contained, relink, spelled
from .model import TiledMap
from .reader import Reader
from .tileset import Skin, missing_image
from .wang import BACKGROUND
from .writer import new_map
from .xml import as_table


def saved_anew(level: GridLevel, skin: Skin, *, collision: bool, xml: bool) -> bytes:
    table = new_map(level, skin, collision=collision)
    if not xml:
        table["tilesets"] = [embedded(as_table(skin.tileset), 1)]
    return spelled(table, xml=xml)


def saved_into(document: Document, level: GridLevel, *, collision: bool | None, xml: bool) -> bytes:
    """`collision` adds or removes that layer; None leaves it. What has not changed is the very
    text that was read."""
    with explaining(document):
        editor = TiledEditor(document)
        if changed := write_back(level, editor):
            editor.drawing()
            editor.set_route(level)
        if collision is not None:
            changed |= editor.set_collision_layer(level, wanted=collision)
        map = _in_spelling(TiledMap(document, editor.table), xml=xml)
        if changed := changed or xml != is_xml(document.text):
            written = parsed(spelled(map.table, xml=xml).decode())
            require_same(level, Reader(TiledMap(document, written)).drawing, document)
        relinked, _ = relink(map)
        return spelled(map.table, xml=xml) if changed or relinked else document.text.encode()


def linked_files(document: Document, *, xml: bool) -> dict[str, bytes]:
    """Those that go along with it."""
    _, linked = relink(_in_spelling(TiledMap(document), xml=xml))
    return linked | missing_image(document)


def _in_spelling(map: TiledMap, *, xml: bool) -> TiledMap:
    if is_xml(map.document.text) and not xml:
        make_self_contained(map)
    return map


def require_drawn_with(document: Document, skin: Skin) -> None:
    """Another tileset, or another mapping, would mean drawing over a person's map."""
    reader = Reader(TiledMap(document))
    names = [tileset.name for tileset in reader.map.tilesets.values()]
    wanted = parsed(skin.fields()["tile_meanings"])
    tiles = reader.meanings.recorded.tiles
    is_alike = all(
        tiles.get(n) == wanted["tiles"].get(n) for n in {*tiles, *wanted["tiles"]} - {BACKGROUND}
    )
    if wanted["tileset"] not in names or (tiles and not is_alike):
        raise GenerationError(
            f"{document.path.name} keeps its own art, which is not drawn with {skin.source} and "
            "these tiles",
            "leave the tileset out; or, to give up its other layers, export it as json and then "
            "that as a map",
            place="tileset",
        )
