import gc
import os
import pickle
import shutil
from copy import deepcopy
from functools import lru_cache, partial

import pytest
from hypothesis import settings

from pbem.advice.odds import odds_of
from pbem.campaign import clock, publishing
from pbem.campaign.storage import folder
from pbem.campaign.storage.save import Save, parse_save
from pbem.forecast import duel_odds, march_steps
from pbem.reading import document
from pbem.reading.tables import copied
from pbem.reports.map import picture
from pbem.search import strategist
from tests.support.browsing import CHROMIUM, watched
from tests.support.driving import Game, done
from tests.support.post import Clock, configure
from tests.support.replying import Post
from tests.support.servers import AUTHORITY, CERTIFICATE, HOST, PASSWORD, Smtp
from tests.support.short_reports import json_only, without_pages

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
STAND_INS = ("now", "no_pictures", "no_pages", "no_prose", "rough_odds")
gc.set_threshold(200_000)  # as the command does


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: None)


@lru_cache(maxsize=200)
def _parsed(text, strict=document._strict):
    return pickle.dumps(strict(text))


_saves = {}


def _parsed_save(raw, path, pack):
    """`path` is only for a refusal, which is never kept."""
    if (raw, pack) not in _saves:
        if len(_saves) == 100:
            del _saves[next(iter(_saves))]
        _saves[raw, pack] = parse_save(raw, path, pack)
    position, ledger, _ = _saves[raw, pack]
    return Save(copied(position), deepcopy(ledger))


@pytest.fixture(autouse=True)
def _no_parsing_twice(monkeypatch):
    """Each command parses the same save again, which is a quarter of a test's time."""
    monkeypatch.setattr(document, "_strict", lambda text: pickle.loads(_parsed(text)))
    for module in (folder, publishing):
        monkeypatch.setattr(module, "parse_save", _parsed_save)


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
def prepared(game, _first_road, tmp_path_factory, _shelf, request):
    """Gives the road as a function leaves it. The function is run once, and its result copied."""

    def prepared(prepare, on_the_road=True):
        key = prepare, *(name in request.fixturenames for name in STAND_INS)
        if key not in _shelf:
            (bench := game.path.with_name("bench")).mkdir()
            if on_the_road:
                shutil.copytree(_first_road.path.parent, bench, dirs_exist_ok=True)
            prepare(Game(bench / "war"))
            # Moved, since a copy of a game sends no mail while its original is there.
            _shelf[key] = bench.rename(tmp_path_factory.mktemp("shelf") / "road")
        shutil.copytree(_shelf[key], game.path.parent, dirs_exist_ok=True)
        return game

    return prepared


@pytest.fixture(scope="session")
def _shelf():
    return {}


@pytest.fixture
def post(prepared, no_pictures):
    """Ann's side of a game on the road, whose first reports have been sent."""
    return Post(prepared(_send_reports))


def _send_reports(road):
    done("mail", "send", configure(road).path)


@pytest.fixture
def now(monkeypatch):
    """A clock that moves only when the test says."""
    monkeypatch.setattr(clock, "now", stopped := Clock())
    return stopped


@pytest.fixture
def no_pictures(monkeypatch):
    """Drawing a PNG is most of the time that a mail takes."""
    monkeypatch.setattr(picture, "map_png", lambda view, zoom=1: b"a map")


@pytest.fixture
def no_pages(monkeypatch):
    """For tests that open no report.html or map.svg."""
    monkeypatch.setattr(publishing, "documents", without_pages)


@pytest.fixture
def no_prose(monkeypatch):
    """For tests that read no report but report.json."""
    monkeypatch.setattr(publishing, "documents", json_only)


@pytest.fixture
def rough_odds(monkeypatch):
    """For tests that read a forecast's words, and not its figures."""
    monkeypatch.setattr(duel_odds, "BATTLES", 50)
    monkeypatch.setattr(march_steps, "odds_of", partial(odds_of, battles=50))


@pytest.fixture
def searches(monkeypatch):
    """The view of each search that the strategist makes, on a budget of next to nothing."""
    views, search = [], strategist.strategist_orders

    def hasty(view, _playouts):
        views.append(view)
        return search(view, 8)

    monkeypatch.setattr(strategist, "strategist_orders", hasty)
    return views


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


@pytest.fixture
def served(road, monkeypatch, no_pictures):
    """Starts a real SMTP server for the road's mail."""
    servers = []

    def serve(security="starttls", certificate=CERTIFICATE, **post):
        servers.append(smtp := Smtp(security))
        smtp.certificate = certificate
        smtp.start()
        AUTHORITY.cert_pem.write_to_path(road.path / "ca.pem")
        login = {"user": "war@example.org", "password_env": "WAR_PASSWORD", "ca_file": "ca.pem"}
        where = {"host": HOST, "port": smtp.port, "security": security}
        configure(road, mail=login | {"smtp": where} | post)
        return smtp

    monkeypatch.setenv("WAR_PASSWORD", PASSWORD)
    yield serve
    for smtp in servers:
        smtp.stop()
