"""Tiled maps as a game's designer draws them, with much in them that is none of our business."""

import dataclasses
from xml.etree import ElementTree

import numpy as np
from PIL import Image

ROWS = """
###########
#....#....#
#.##.#.##.#
#.#.......#
#.#.#####.#
#.........#
###########
"""
COLOURS = ["#554433", "#ddcc99", "#ff8800", "#338833", "#2244ff", "#ffffff"]
WALL, FLOOR, TORCH, BUSH, SPAWN, COIN = range(1, 7)

TILESET = """<tileset version="1.8" name="art" tilewidth="8" tileheight="8" tilecount="6"
 columns="6">
<transformations hflip="1" vflip="0" rotate="0" preferuntransformed="0"/>
<image source="{image}" width="48" height="8" trans="ff00ff"/>
<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="2" probability="0.5"><animation><frame tileid="2" duration="80"/></animation></tile>
<tile id="3"><objectgroup draworder="index"><object id="1" x="1" y="1" width="6" height="6"/>
</objectgroup></tile><tile id="4" type="start"/><tile id="5" type="treasure"/></tileset>"""
TEMPLATE = """<template><tileset firstgid="1" source="{tileset}"/>
<object name="coin" gid="6" width="8" height="8"/></template>"""
MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" renderorder="left-up" width="11"
 height="7" tilewidth="8" tileheight="8" infinite="0" backgroundcolor="#102030" nextlayerid="9"
 nextobjectid="20" studio="007">
<editorsettings><chunksize width="8" height="8"/>
<export target="x.lua" format="lua"/></editorsettings>
<properties>
 <property name="kind" value="cave"/><property name="hero" value="knight"/>
 <property name="greeting" value="{{name}} enters"/><property name="poem">one
two &amp; three</property><property name="music" type="file" value="cave.ogg"/>
 <property name="fog" type="class" propertytype="Fog"><properties>
  <property name="tint" type="color" value="#80112233"/>
  <property name="depth" type="float" value="2.5"/>
  <property name="noise" type="class" propertytype="Noise"><properties>
   <property name="map" type="file" value="../shared/sky.png"/></properties></property>
 </properties></property>
</properties>
<tileset firstgid="1" source="{tileset}"/>
<!-- Ask before you move the exit. --><weather wind="3"><rain/></weather>
<imagelayer id="1" name="Sky" parallaxx="0.5">
 <image source="../shared/sky.png" width="8" height="8"/></imagelayer>
<group id="2" name="World" offsetx="8" locked="1">
 <layer id="3" name="Base" width="11" height="7" offsetx="-8">
  <data encoding="csv">{base}</data></layer>
 <layer id="4" name="Decor" width="11" height="7" offsetx="-8" opacity="0.5" tintcolor="#ffeeee">
  <data encoding="csv" checked="yes">{decor}</data></layer>
 <objectgroup id="5" name="Actors" color="#ff0000" draworder="index">
  <object id="1" class="Player" x="3.5" y="12.25"><point/></object>
  <object id="2" type="Exit" x="64" y="40" width="8" height="8"/>
  <object id="3" template="coin.tx" x="48" y="16"/>
  <object id="4" type="trigger" name="ambush" x="16" y="24" width="24" height="8"><properties>
   <property name="reward" type="object" value="3"/></properties></object>
  <object id="5" type="lamp" x="32" y="8" width="8" height="8"><ellipse/></object>
  <object id="6" type="camera" x="-400" y="8"/>
  <object id="7" name="patrol" x="4" y="44"><polyline points="0,0 20.5,0 20.5,-16"/></object>
  <object id="8" x="0" y="0" width="40" height="12" rotation="5">
   <text fontfamily="Sans" pixelsize="6" wrap="1" bold="1"
    halign="right">Hi &lt;you&gt;</text></object>
  <object id="9" gid="2147483652" x="8" y="48" width="8" height="8"/>
 </objectgroup>
</group>
<objectgroup id="6" name="Collision" visible="0">
 <object id="10" type="ledge" x="56" y="24" width="16" height="8"/>
</objectgroup>
</map>"""


def csv(gids):
    return ",".join(map(str, np.ravel(gids)))


def draw_art(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet = Image.new("RGB", (8 * len(COLOURS), 8))
    for number, colour in enumerate(COLOURS):
        sheet.paste(colour, (8 * number, 0, 8 * number + 8, 8))
    sheet.save(path)


def designers_map(folder, image="art.png"):
    """`maps/cave.tmx`, with some of its files beside it and some in `shared`."""
    maps = folder / "maps"
    maps.mkdir(parents=True)
    draw_art(maps / image)
    (folder / "shared").mkdir(exist_ok=True)
    Image.new("RGB", (8, 8), "#223355").save(folder / "shared/sky.png")
    (maps / "art.tsx").write_text(TILESET.format(image=image))
    (maps / "coin.tx").write_text(TEMPLATE.format(tileset="art.tsx"))
    (maps / "cave.ogg").write_bytes(b"music")
    base = np.where(np.array([list(row) for row in ROWS.split()]) == "#", WALL, FLOOR)
    decor = np.zeros_like(base)
    decor[0, 2], decor[2, 2], decor[5, 6] = TORCH, TORCH | 1 << 31, COIN
    (maps / "cave.tmx").write_text(MAP.format(tileset="art.tsx", base=csv(base), decor=csv(decor)))
    return maps / "cave.tmx"


def facts(path):
    """Every element of an XML file, with its attributes and text, but not its tiles."""
    return {
        (e.tag, *sorted(e.items()), "" if e.tag == "data" else (e.text or "").strip())
        for e in ElementTree.parse(path).iter()
    }


def flipped(level, *places):
    rows = [list(row) for row in level.tiles]
    for x, y in places:
        rows[y][x] = "#" if level.walkable[y, x] else "."
    return dataclasses.replace(level, tiles=tuple(map("".join, rows)), solution=None)
