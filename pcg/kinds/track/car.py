"""The car that laps a track: a point mass with grip, an engine and drag."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import msgspec

from ...core.errors import InputError, located, unknown
from ...core.validation import Table, about, convert, read_toml

Speed = Annotated[float, msgspec.Meta(ge=0, le=1000)]
Acceleration = Annotated[float, msgspec.Meta(ge=0, le=100)]


class Car(Table):
    mass: Annotated[float, about("kg", ge=1, le=1e5)] = 1200.0
    width: Annotated[float, about("m", ge=0.1, le=10)] = 2.0
    top_speed: Annotated[float, about("m/s", ge=2, le=300)] = 70.0
    drag: Annotated[float, about("kg/m: the drag force over speed squared", ge=0, le=100)] = 0.75
    grip: Annotated[float, about("m/s² for braking and speeding up", ge=0.5, le=100)] = 12.0
    cornering: Annotated[float, about("m/s² sideways", ge=0.5, le=100)] = 12.0
    engine: Annotated[
        tuple[tuple[Speed, Acceleration], ...],
        about("Acceleration by speed, as [[m/s, m/s²], ...]", min_length=1, max_length=256),
    ] = ((36.0, 5.3), (48.0, 4.6), (60.0, 2.7), (72.0, 1.5))


def car_of(written: Car | str | None) -> Car:
    """The car that a recipe or a level file gives as a table, names, or leaves out."""
    with located("car"):
        if isinstance(written, str):
            cars = read_toml(Path(__file__).with_name("cars.toml"))
            if written.lower() not in cars:
                raise unknown("car", written, cars)
            return convert(cars[written.lower()], Car)
        car = written or Car()
        speeds = [speed for speed, _ in car.engine]
        if speeds != sorted(set(speeds)):
            raise InputError("list [speed, acceleration] pairs by rising speed", place="engine")
        return car
