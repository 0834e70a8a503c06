"""The page, in Chromium."""

import json
import tomllib

import pytest

import pcg
from support import outside
from support.mazes import confirm
from support.studio import Studio, browser

KEYS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}


@pytest.fixture(scope="module")
def chromium():
    with browser() as chromium:
        yield chromium


@pytest.fixture
def expect():
    expect = outside.module("playwright.sync_api").expect
    expect.set_options(timeout=120_000)
    return expect


@pytest.fixture
def open_page(chromium):
    """Opens a studio's page. An error in its console, or a request to elsewhere, fails the test."""
    faults, pages = [], []

    def open_page(url, width=1440, height=900, **options):
        page = chromium.new_page(viewport={"width": width, "height": height}, **options)
        page.set_default_timeout(120_000)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        own = url.partition("#")[0], "blob:", "data:"
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.goto(url)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shown(page, studio):
    return studio.get(f"generations/{page.url.partition('#')[2].split('/')[1]}")


def drag(page, size, *tiles):
    box = page.locator("canvas").bounding_box()
    side = min(box["width"] / size[0], box["height"] / size[1])
    for number, (x, y) in enumerate(tiles):
        page.mouse.move(
            box["x"] + box["width"] / 2 + (x + 0.5 - size[0] / 2) * side,
            box["y"] + box["height"] / 2 + (y + 0.5 - size[1] / 2) * side,
        )
        if number == 0:
            page.mouse.down()
    page.mouse.up()


def test_pick_breed_go_back_pin_play_export_and_reload(recipe, tmp_path, open_page, expect):
    with Studio(tmp_path, recipe) as studio:
        page = open_page(studio.url)
        cards, current = page.locator(".card"), page.locator("#history [aria-current=true]")
        expect(cards).to_have_count(9)
        expect(page.locator("h1")).to_have_text(recipe.stem)

        cards.nth(2).locator(".picture").click()
        button(page, "Breed from 1 pick").click()
        expect(current).to_have_text("2")
        button(page, "Go back a generation").click()
        expect(cards.nth(2)).to_contain_class("parent")
        page.keyboard.press("5")
        button(page, "Breed from 2 picks").wait_for()
        page.keyboard.press("b")
        expect(current).to_have_text("2.2")
        expect(page.locator("#taste")).to_contain_text("From 2 choices")

        level = studio.content(shown(page, studio)["levels"][1])
        cards.nth(1).get_by_label("Paint and pin").click()
        expect(page.locator(".verdict")).to_contain_text("Meets the guarantees")
        button(page, "wall").click()
        drag(page, (21, 15), (10, 1), (10, 13))
        expect(page.locator(".verdict")).to_contain_class("bad")
        button(page, "Undo").click()
        expect(page.locator(".verdict")).to_contain_text("Meets the guarantees")
        button(page, "pin").click()
        drag(page, (21, 15), (3, 3), (7, 7))
        button(page, "Breed around the pins").click()
        expect(page.locator("#recipe")).to_contain_text("25 tiles pinned")
        levels = [studio.content(one) for one in shown(page, studio)["levels"]]
        patches = {tuple(row[3:8] for row in one["tiles"][3:8]) for one in [level, *levels]}
        assert len(levels) == 9 and len(patches) == 1

        cards.nth(3).get_by_label("Play").click()
        expect(page.locator(".status")).to_have_text("0 moves")
        for move in levels[3]["solution"]:
            page.keyboard.press(KEYS[move])
        expect(page.locator(".ending h2")).to_have_text("Reached the exit")
        expect(page.locator("#inspector")).to_contain_text("In 1 play")

        button(page, "Export…").click()
        with page.expect_download() as download:
            button(page, "Download").click()
        download.value.save_as(tmp_path / "level.json")
        confirm(tmp_path / "level.json")
        exported = pcg.load(tmp_path / "level.json")
        assert list(exported.tiles) == levels[3]["tiles"] and exported.metrics["backtracking"] == 0

        button(page, "gallery").click()
        cards.nth(6).get_by_label("Favourite").click()
        cards.nth(6).get_by_label("Rate 5").click()
        button(page, "Breed from 2 picks").wait_for()
        page.reload()
        expect(current).to_have_text("3")
        expect(page.locator(".card.parent")).to_have_count(2)
        expect(page.locator("#history button")).to_have_count(4)
        button(page, "favourites").click()
        expect(cards).to_have_count(1)
        expect(page.locator("#message")).to_be_hidden()


def test_paint_opens_the_clicked_level_and_exports_what_was_painted(studio, open_page, expect):
    generation = studio.generation(edits={"require": {"path_length": None}})
    page, level = open_page(f"{studio.url}#gallery/{generation['id']}"), generation["levels"][7]
    page.locator(".card .picture").nth(7).click()
    page.locator(".card").nth(1).hover()
    button(page, "paint").click()
    page.locator("canvas").wait_for()
    assert page.url.endswith(f"/{level['id']}")

    tiles = studio.content(level)["tiles"]
    x = next(x for x in range(2, 19) if tiles[7][x - 1 : x + 2] == ".#.")
    button(page, "floor").click()
    drag(page, (21, 15), (x, 7))
    button(page, "Export…").click()
    with page.expect_download() as download:
        button(page, "Download").click()
    assert json.loads(download.value.path().read_text())["tiles"][7][x] == "."


def test_on_a_tablet_edit_the_recipe_chart_it_cancel_and_adapt(studio, open_page, expect):
    page = open_page(f"{studio.url}#map/{studio.generation()['id']}", 820, 1180, has_touch=True)
    page.locator(".cells .card").first.wait_for()
    page.get_by_label("Add a requirement").select_option("turns")
    page.get_by_label("turns max").fill("12")
    before = shown(page, studio)["id"]
    button(page, "Apply").tap()
    page.wait_for_url(f"**#map/{before + 2}")
    page.locator(".cells .card").first.wait_for()
    chart = shown(page, studio)
    assert chart["grid"] and max(level["metrics"]["turns"] for level in chart["levels"]) <= 12
    assert page.evaluate("document.documentElement.scrollWidth") == 820
    with page.expect_download() as download:
        button(page, "Save as TOML").tap()
    assert tomllib.loads(download.value.path().read_text())["require"]["turns"] == {"max": 12}

    page.get_by_label("Search", exact=False).first.select_option(label="Long")
    button(page, "Fresh levels").tap()
    expect(page.locator("#search")).to_contain_text("candidates")
    button(page, "Cancel").tap()
    expect(page.locator("#search")).to_be_hidden()
    assert shown(page, studio)["id"] == chart["id"]

    button(page, "play").tap()
    button(page, "Next level for my skill").tap()
    expect(page.locator("#view")).to_contain_text("your chance is about")
    for way in ("Up", "Down", "Left", "Right"):
        button(page, way).tap()
    expect(page.locator(".status")).not_to_have_text("0 moves")
    page.get_by_label("Watch an agent").select_option("astar")
    expect(page.locator(".ending h2")).to_have_text("Reached the exit")
    expect(page.locator("#message")).to_be_hidden()


def test_a_plug_in_kind_with_no_picture_is_bred_by_keyboard(tmp_path, open_page, expect):
    with Studio(tmp_path, outside.ROOT / "samples/recipes/melody.toml") as studio:
        page = open_page(studio.url)
        expect(page.locator(".card pre").last).to_contain_text("C")
        second = page.locator(".card pre").nth(1).inner_text()
        for key in ("ArrowRight", "ArrowRight", "Space", "b"):
            page.keyboard.press(key)
        expect(page.locator("#history button")).to_have_count(2)
        expect(page.locator(".card pre").first).to_have_text(second)
        expect(page.locator("#tabs button")).to_have_text(["gallery", "map", "favourites"])
