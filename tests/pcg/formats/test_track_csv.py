import re

import numpy as np
import pytest

import pcg
from pcg.kinds.track.car import car_of
from support.tracks import generated, stadium, track_of

TRACK = track_of(stadium())


@pytest.fixture
def read(tmp_path):
    """Reads the stadium's file, changed by a function of its lines."""
    path = tmp_path / "track.csv"
    TRACK.save(path)
    lines = path.read_text().splitlines()

    def changed(change):
        path.write_bytes("\n".join(change(lines)).encode())
        return pcg.load(path)

    return changed


def each(change):
    return lambda lines: [change(line) for line in lines]


def replaced(number, text):
    return lambda lines: [*lines[: number - 1], text, *lines[number:]]


def test_it_writes_tums_columns_and_reads_them_back(tmp_path):
    generated()[0].save(tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text().startswith("# x_m,y_m,w_tr_right_m,w_tr_left_m\n")
    assert pcg.check(tmp_path / "t.csv").metrics == generated()[0].metrics


def test_heights_are_the_third_column_that_can_be_left_out(tmp_path):
    [track] = pcg.generate("track", seed=1, options={"hills": 30}, objectives={})
    track.save(tmp_path / "t.csv")
    assert pcg.load(tmp_path / "t.csv") == track
    table = np.loadtxt(tmp_path / "t.csv", delimiter=",")  # As TUM's optimiser reads it.
    assert (table[:, :3] == track.centerline).all()
    assert (table[:, 3:] == track.widths).all()
    np.savetxt(tmp_path / "bare.csv", table)
    assert pcg.load(tmp_path / "bare.csv") == track
    heights_last = "x_m,y_m,w_tr_right_m,w_tr_left_m,z_m"
    np.savetxt(tmp_path / "old.csv", table[:, [0, 1, 3, 4, 2]], "%.3f", ",", header=heights_last)
    assert pcg.load(tmp_path / "old.csv") == track
    track.save(tmp_path / "t.csv", heights=False)
    assert not pcg.load(tmp_path / "t.csv").has_heights


SAME = {
    "semicolons and decimal commas": each(lambda line: line.replace(",", ";").replace(".", ",")),
    "quoted decimal commas": each(
        lambda line: '"' + line.replace(",", '","').replace(".", ",") + '"'
    ),
    "tabs": each(lambda line: line.replace(",", "\t")),
    "spaces": each(lambda line: line.replace(",", "  ")),
    "BOM and CRLF": lambda lines: ["\ufeff" + "\r\n".join(lines)],
    "first point repeated": lambda lines: [*lines, lines[1]],
    "a point twice": lambda lines: [*lines[:9], *lines[8:]],
    "units and a comment": lambda lines: [lines[0], "m,m,m,m", "# Pit straight", *lines[1:]],
    "no header": lambda lines: lines[1:],
    "a title and no header": lambda lines: ["My circuit", *lines[1:]],
    "a title and empty rows": lambda lines: [
        "My circuit, v2",
        "",
        *lines[:5],
        ",,,",
        *lines[5:],
        "",
    ],
    "a typed header": replaced(1, "X (m), Y (m), Right width, Left width"),
    "other columns": each(lambda line: ",".join(["note", *line.lstrip("# ").split(",")[::-1]])),
    "one width, no header": lambda lines: [x.replace("6.000,6.000", "12") for x in lines[1:]],
    "one width": lambda lines: ["x,y,width", *(x.replace("6.000,6.000", "12") for x in lines[1:])],
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_as_people_save_it_gives_the_same_track(read, name):
    assert read(SAME[name]) == TRACK


def test_typed_waypoints_need_no_header_and_no_decimals(tmp_path):
    (tmp_path / "t.csv").write_text(
        "0,0 90,0 150,60 150,150 90,210 0,210 -60,150 -60,60".replace(" ", "\n")
    )
    assert pcg.check(tmp_path / "t.csv").ok


def test_the_car_is_the_recipes(tmp_path):
    TRACK.save(tmp_path / "t.csv")
    (tmp_path / "r.toml").write_text('generator = "track"\ncar = "kart"')
    kart = pcg.load(tmp_path / "t.csv", recipe=tmp_path / "r.toml").car
    assert kart == car_of("kart") != pcg.load(tmp_path / "t.csv").car


def test_without_widths_the_road_is_twelve_metres_and_a_note_says_so(read):
    track = read(each(lambda line: line.rsplit(",", 2)[0]))
    assert track == TRACK
    assert "no column has widths" in track.provenance["note"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (replaced(7, "NaN,1.0,6,6"), "line 7: x_m is 'NaN'"),
        (replaced(7, "#N/A,1.0,6,6"), "line 7: x_m is '#N/A'"),
        (replaced(7, "1.0,inf,6,6"), "line 7: y_m is 'inf'"),
        (replaced(7, "1.0,2.0,6"), "line 7: w_tr_left_m is missing"),
        (replaced(7, '"' + "9" * 200_000), "x_m is '9999"),
        (lambda lines: ["NaN,0.0,6,6", *lines[2:]], "line 1: x_m is 'NaN'"),
        (lambda lines: lines[:4], "got 3"),
        (lambda lines: lines[:1], "got 0"),
        (each(lambda line: line.replace(".", ",")), "separate the values by semicolons"),
        (replaced(1, "x,y,right,note"), "give both"),
        (replaced(1, "x,y,x,width"), "two columns hold x"),
        (replaced(1, "x_ft,y_ft,right_ft,left_ft"), "name the columns"),
        (lambda lines: [line + ",1,2" for line in lines[1:]], "name the columns"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(read, change, message):
    with pytest.raises(pcg.InputError, match=f"track.csv: .*{re.escape(message)}"):
        read(change)


def test_check_reports_an_open_loop(read, cli):
    read(lambda lines: lines[:-40])
    result = cli("check", "track.csv")
    assert result.exit_code == 1
    assert "open_loop" in result.output
