"""Rooms as a designer would save them from Tiled: a box with a door in each wall, and objects."""

import json

WIDTH, HEIGHT, TILE = 11, 9, 16
_PROPERTY_TYPES = {str: "string", int: "int", float: "float", bool: "bool"}


def shape(type, x, y, width=0, height=0, **properties):
    """A rectangle, in tiles; or without a size, a point in the middle of a tile."""
    is_point = not (width or height)
    left, top = (TILE * (n + 0.5 * is_point) for n in (x, y))
    box = {"x": left, "y": top, "width": width * TILE, "height": height * TILE}
    return {"type": type, "point": is_point, "properties": _listed(properties), **box}


def picture(type, x, y, width, height):
    """A tile object, which Tiled places by its bottom left corner."""
    return shape(type, x, y + height, width, height) | {"gid": 3}


def write_room(path, objects, **properties):
    doors = [(WIDTH // 2, 0), (WIDTH // 2, HEIGHT - 1), (0, HEIGHT // 2), (WIDTH - 1, HEIGHT // 2)]
    objects = [*(shape("door", x, y, 1, 1) for x, y in doors), *objects]
    inside = [0 < x < WIDTH - 1 and 0 < y < HEIGHT - 1 for y in range(HEIGHT) for x in range(WIDTH)]
    size, tile_size = {"width": WIDTH, "height": HEIGHT}, {"tilewidth": TILE, "tileheight": TILE}
    tiles = [{"id": 0, "type": "wall"}, {"id": 1, "type": "floor"}]
    tileset = {"firstgid": 1, "name": "own", "tilecount": 3, "columns": 3, "tiles": tiles}
    tileset["image"] = "pcg-tileset.png"  # The one image that need not be there.
    ground = {"type": "tilelayer", "name": "tiles", "data": [1 + tile for tile in inside], **size}
    numbered = [one | {"id": id} for id, one in enumerate(objects, 1)]
    layers = [ground, {"type": "objectgroup", "name": "objects", "objects": numbered}]
    data = {"type": "map", "orientation": "orthogonal", "properties": _listed(properties)}
    data |= {"layers": layers, "tilesets": [tileset | tile_size], **size, **tile_size}
    path.write_text(json.dumps(data))
    return path


def _listed(properties):
    return [
        {"name": k, "type": _PROPERTY_TYPES[type(v)], "value": v} for k, v in properties.items()
    ]
