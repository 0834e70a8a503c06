"""Every generator through the CLI, at its usual size and at ten times that, in time and memory."""

from bench_startup import PCG, run, time_and_memory
from harness import Row, duration

from pcg.plugin.registry import Registry

TEN_TIMES_THE_AREA = 10**0.5


def sizes(kind):
    """The flags for the usual job, and for one of ten times its size."""
    if kind.name == "track":
        return ["--require", "length=4000"], ["--require", "length=40000"]
    width, height = (round(side * TEN_TIMES_THE_AREA) for side in kind.default_size)
    return [], ["--size", f"{width}x{height}"]


def bench_ten_times_the_size():
    registry = Registry()
    for generator in registry.generators():
        usual, large = sizes(registry.kind(generator.name.partition(".")[0]))
        command = PCG, "generate", generator.name, "--seed", "100"
        if generator.name == "dungeon.direct":  # It is for small puzzles, and stops at 128x128.
            usual, large = ["--size", "32x24"], ["--size", "101x76"]
        run(*command, *usual)
        measured = (time_and_memory(*command, *flags) for flags in (usual, large))
        cells = [f"{duration(seconds)}, {peak:.0f} MB" for seconds, peak in measured]
        yield Row(f"`pcg generate {generator.name}`: usual size, then ten times it", "", *cells)
