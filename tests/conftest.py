import gc
import os
import pickle
import shutil
from functools import lru_cache

import pytest
import tomli
from hypothesis import settings

from pbem.campaign import clock
from pbem.reports.map import picture
from tests.support.browsing import CHROMIUM, watched
from tests.support.driving import Game
from tests.support.post import Clock

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
gc.set_threshold(200_000)  # as the command does


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: None)


@lru_cache(maxsize=200)
def _parsed(text, loads=tomli.loads):
    return pickle.dumps(loads(text))


@pytest.fixture(autouse=True)
def _no_parsing_twice(monkeypatch):
    """Each command parses the same save again, which is a quarter of a test's time."""
    monkeypatch.setattr(tomli, "loads", lambda text: pickle.loads(_parsed(text)))


@pytest.fixture
def game(tmp_path):
    """A game's folder, not yet set up."""
    return Game(tmp_path / "war")


@pytest.fixture
def road(game, _first_road):
    """A game on the cases' road, with an army at each end."""
    shutil.copytree(_first_road.path.parent, game.path.parent, dirs_exist_ok=True)
    return game


@pytest.fixture(scope="session")
def _first_road(tmp_path_factory):
    return Game(tmp_path_factory.mktemp("road") / "war").start(
        players={"ann": {"influence": 3}},
        areas={
            "HA": {"units": {"footman": 3, "knight": 1}, "stronghold": "intact", "rune": "real"},
            "1B": {"units": {"beastman": 1}},
            "EA": {"units": {"archer": 2}, "rune": "decoy"},
        },
    )


@pytest.fixture
def now(monkeypatch):
    """A clock that moves only when the test says."""
    monkeypatch.setattr(clock, "now", stopped := Clock())
    return stopped


@pytest.fixture
def no_pictures(monkeypatch):
    """Drawing a PNG is most of the time that a mail takes."""
    monkeypatch.setattr(picture, "map_png", lambda view, zoom=1: b"a map")


@pytest.fixture(scope="module")
def browser():
    """Playwright holds this thread's event loop, so it must not outlive the file that uses it."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def tab(browser):
    """A desktop's, shared by a file's tests."""
    return watched(browser.new_page(viewport={"width": 1000, "height": 800}))
