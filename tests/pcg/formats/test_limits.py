"""Files that go past a limit or name what cannot be read. One capped process reads them all."""

import base64
import json
import os
import re
import zlib

import pytest
import zstandard

from support.outside import refusal

TILESET = (
    '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="999999">{}</tileset>'
)
PLAIN = TILESET.format("")
ENDS = [{"type": "start", "x": 0, "y": 0}, {"type": "exit", "x": 1, "y": 0}]


def tmx(body="", side=2, tileset=PLAIN, infinite=0):
    size = f'width="{side}" height="{side}" tilewidth="8" tileheight="8" infinite="{infinite}"'
    return f'<map orientation="orthogonal" {size}>{tileset}{body}</map>'


def layer(packed, compression="zlib", side=2):
    text = base64.b64encode(packed).decode()
    data = f'<data encoding="base64" compression="{compression}">{text}</data>'
    return f'<layer name="walls" width="{side}" height="{side}">{data}</layer>'


def filled(side, numbers, tile=""):
    packed = zlib.compress(b"".join(number.to_bytes(4, "little") for number in numbers), 1)
    return tmx(layer(packed, side=side), side, TILESET.format(tile))


def bomb(compression):
    """Two gigabytes of zeros, from pieces that each stand alone."""
    if compression == "zstd":
        packer = zstandard.ZstdCompressor(1).compressobj()
        return tmx(layer(b"".join(packer.compress(bytes(2**24)) for _ in range(128)), "zstd"))
    packer = zlib.compressobj(9, wbits=31 if compression == "gzip" else 15)
    first, more = (packer.compress(bytes(2**22)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    return tmx(layer(first + more * 512, compression))


def chunks(*places, side=1):
    own = (f'<chunk x="{x}" y="0" width="{side}" height="{side}">1</chunk>' for x in places)
    return tmx(f'<layer><data encoding="csv">{"".join(own)}</data></layer>', infinite=1)


def using(source):
    return tmx(tileset=f'<tileset firstgid="1" source="{source}"/>')


def templated(source):
    return tmx(f'<objectgroup><object id="1" template="{source}"/></objectgroup>')


def level(**keys):
    return json.dumps({"kind": "maze", "tiles": [".."], "entities": ENDS} | keys)


def ldtk(side=1, values=(0,), layers=1, **keys):
    grid = {"__identifier": "Walls", "__type": "IntGrid", "__cWid": side, "__cHei": side}
    grid |= {"__gridSize": 8, "layerDefUid": 1, "intGridCsv": list(values)}
    own = {"identifier": "L", "layerInstances": [grid] * layers} | keys
    return json.dumps({"defs": {"layers": []}, "levels": [own]})


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
DEEP_FIELD = {"__identifier": "deep", "__value": nested(70)}
TERRAINS = {chr(0x100 + n): {"name": str(n), "walkable": True} for n in range(257)}
OWN_TERRAINS = "".join(
    f'<tile id="{n}" type="t{n}"><properties><property name="solid" type="bool" value="true"/>'
    "</properties></tile>"
    for n in range(289)
)
SHORT, NOT_A_FILE = "does not hold 2x2 tile numbers", "a folder, a pipe or a device"
CASES = {
    "zlib.tmx": (lambda: bomb("zlib"), SHORT),
    "gzip.tmx": (lambda: bomb("gzip"), SHORT),
    "zstd.tmx": (lambda: bomb("zstd"), SHORT),
    "laughs.tmx": (f'<!DOCTYPE map [<!ENTITY e0 "ha">{LAUGHS}]>{tmx("&e12;")}', "XML ENTITY"),
    "outside.tmx": (f'<!DOCTYPE map [<!ENTITY e SYSTEM "pipe">]>{tmx("&e;")}', "XML ENTITY"),
    "defaults.tmx": (f'<!DOCTYPE map [<!ATTLIST a b CDATA "c">]>{tmx()}', "XML ATTLIST"),
    "deep.tmx": (tmx("<group>" * 70 + "</group>" * 70), "limit of 64 deep"),
    "tags.tmx": (lambda: tmx("<a/>" * 2_000_000), "limit of 2,000,000 tags"),
    "wide.tmx": (tmx(side=2049), "may be 1x1 to 2048x2048"),
    "wide-layer.tmx": (tmx(layer(b"", side=2**30)), "width: .* <= 2048"),
    "wide-chunks.tmx": (chunks(*[0] * 17, side=2048), "67,108,864 tiles in its layers"),
    "far-chunks.tmx": (chunks(0, 2**30), "may be 1x1 to 2048x2048"),
    "wide-layers.tmx": (tmx(layer(b"") * 17, 2048), "67,108,864 tiles in its layers"),
    "layers.tmx": (tmx("<objectgroup/>" * 1001), "limit of 1,000 layers"),
    "objects.tmx": (tmx(f"<objectgroup>{'<object/>' * 200_001}</objectgroup>"), "200,000 objects"),
    "keys.tmx": (lambda: filled(500, [1] * 500**2, '<tile id="0" type="key"/>'), "200,000 objects"),
    "different.tmx": (lambda: filled(257, range(257**2)), "65,536 different tiles"),
    "terrains.tmx": (filled(17, range(1, 290), OWN_TERRAINS), "limit of 256 terrains"),
    "tilesets.tmx": (tmx(tileset=PLAIN * 256), "tilesets: .*255"),
    "sets.tmx": (tmx(tileset=TILESET.format(f"<wangsets>{'<wangset/>' * 256}</wangsets>")), "255"),
    "itself.tmx": (using("itself.tmx"), "missing key 'name'"),
    "circle.tmx": (using("circle.tsx"), "only points to another tileset"),
    "gone.tmx": (using("gone.tsx"), "gone.tsx: cannot read it"),
    "pipe.tmx": (using("pipe"), NOT_A_FILE),
    "folder.tmx": (using("."), NOT_A_FILE),
    "huge-tileset.tmx": (using("huge"), "limit of 64 MiB"),
    "pipe-template.tmx": (templated("pipe"), NOT_A_FILE),
    "own-template.tmx": (templated("own-template.tmx"), "missing key"),
    "wide.ldtk": (ldtk(side=513), "may be 1x1 to 512x512"),
    "values.ldtk": (ldtk(32, range(1024)), "1,000 different values"),
    "layers.ldtk": (ldtk(layers=1001), "limit of 1,000 layers"),
    "deep.ldtk": (ldtk(fieldInstances=[DEEP_FIELD]), "limit of 64 deep"),
    "pipe.ldtk": (ldtk(layerInstances=None, externalRelPath="pipe"), NOT_A_FILE),
    "itself.ldtk": (ldtk(layerInstances=None, externalRelPath="itself.ldtk"), "missing key"),
    "deep.json": (level(provenance={"a": nested(70)}), "limit of 64 deep"),
    "deeper.json": ("[" * 1_000_000, "limit of 64 deep"),
    "nan.json": (level(metrics={"a": float("nan")}), "not valid JSON: .* line 1, column 1"),
    "objects.json": (lambda: f"[{'{},' * 2_000_001}0]", "limit of 2,000,000 objects"),
    "wide.json": (level(tiles=["." * 4097]), "4,096 tiles a side"),
    "entities.json": (lambda: level(entities=ENDS * 50_001), "entities: .*100,?000"),
    "lock.json": (level(entities=[ENDS[0] | {"type": "lock", "width": 10**9}]), "100,000 tiles"),
    "terrains.json": (level(legend=TERRAINS), "limit of 256 terrains"),
    "lines.txt": ("#\n" * 500_001, "limit of 500,000 lines"),
    "wide.txt": (lambda: "S" * 20_000_000, "4,096 tiles a side"),
    "entities.txt": (lambda: ("S" * 4000 + "\n") * 4000, "100,000 entities"),
    "lines.map": ("map\n" + ".\n" * 500_000, "limit of 500,000 lines"),
    "cells.csv": (lambda: "," * (2**25 + 1), "33,554,432 cells"),
    "pipe.csv": ("0,0", NOT_A_FILE),
}


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, (content, _) in CASES.items():
        (folder / name).write_text(content() if callable(content) else content)
    (folder / "circle.tsx").write_text('<tileset firstgid="1" source="circle.tsx"/>')
    (folder / "cells.objects.csv").touch()
    for name in ("pipe", "pipe.objects.csv"):
        os.mkfifo(folder / name)
    with (folder / "huge").open("wb") as file:
        file.truncate(2**26 + 1)
    lines = refusal("check", *CASES, cwd=folder, timeout=300).splitlines()
    return dict(line.split(": ", 2)[1:] for line in lines if line.startswith("error: "))


@pytest.mark.parametrize("name", CASES)
def test_it_is_refused_with_its_cause(messages, name):
    assert re.search(CASES[name][1], messages[name])
