"""Running TORCS, headless, on a track of ours."""

import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from . import outside

DATA = Path("/usr/share/games/torcs")
RACE = """<?xml version="1.0" encoding="UTF-8"?>
<params name="Quick Race">
  <section name="Header">
    <attstr name="name" val="Quick Race"/>
  </section>
  <section name="Tracks">
    <section name="1"><attstr name="name" val="ours"/><attstr name="category" val="road"/></section>
  </section>
  <section name="Races"><section name="1"><attstr name="name" val="Quick Race"/></section></section>
  <section name="Quick Race">
    <attstr name="type" val="race"/><attstr name="starting order" val="drivers list"/>
    <attnum name="laps" val="2"/>
    <section name="Starting Grid">
      <attnum name="rows" val="2"/><attnum name="distance to start" val="25"/>
      <attnum name="initial height" val="0.2"/>
    </section>
  </section>
  <section name="Drivers">
    <section name="1"><attnum name="idx" val="1"/><attstr name="module" val="berniw"/></section>
  </section>
</params>
"""


class Torcs:
    """The game, with `track` installed in a copy of its data that is made of links."""

    def __init__(self, folder, track):
        installed = sorted(Path("/usr/lib").glob("*/torcs/torcs-bin"))
        self.lib = (installed or outside.missing("TORCS is not installed"))[0].parent
        self.folder, self.data = folder, folder / "data"
        track.save(self.data / "tracks/road/ours/ours.xml", "torcs")
        for entry in DATA.iterdir():
            if entry.name != "tracks":
                (self.data / entry.name).symlink_to(entry)

    def _run(self, *command):
        environment = {"LD_LIBRARY_PATH": str(self.lib / "lib"), "PATH": "/usr/bin:/bin"}
        options = {"capture_output": True, "text": True, "check": True, "timeout": 120}
        return subprocess.run(command, cwd=self.data, env=environment, **options).stdout

    def race(self):
        """The bot's figures after two laps: laps, best lap time, dammages (sic) and so on."""
        local, race = self.folder / "local", self.folder / "race.xml"
        race.write_text(RACE)
        local.mkdir()
        self._run("bash", self.lib / "setup_linux.sh", local)
        self._run(self.lib / "torcs-bin", "-l", local, "-L", self.lib, "-D", self.data, "-r", race)
        [results] = (local / "results").glob("*/*.xml")
        rank = ElementTree.parse(results).find(".//section[@name='Rank']/section")
        return {number.get("name"): float(number.get("val")) for number in rank.iter("attnum")}

    def survey(self, *flags):
        """What the game's track tool says: Length, Delta X, Delta Y, Delta Z, Delta Ang ..."""
        tool = self.lib / "trackgen-bin", "-L", self.lib, "-c", "road", "-n", "ours", *flags
        report = self._run(outside.program("xvfb-run"), "-a", *tool)
        figures = re.findall(r"^(\w[\w ]*?) *= *(-?[\d.]+)", report, re.MULTILINE)
        return {name: float(value) for name, value in figures}
