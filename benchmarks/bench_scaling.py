"""Every generator through the CLI, at its usual size and at ten times that, in time and memory."""

from bench_startup import PCG, run
from harness import Row, duration, timed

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
        run(*command, *usual)
        cells = []
        for flags in (usual, large):
            try:
                seconds, peak = timed(lambda arguments=(*command, *flags): run(*arguments))
                cells.append(f"{duration(seconds)}, {peak:.0f} MB")
            except AssertionError:
                cells.append("no level")
        yield Row(f"`pcg generate {generator.name}`: usual size, then ten times it", "", *cells)
