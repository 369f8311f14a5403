"""Properties of whole games and of the maps that they start on."""

import pytest

from pbem.campaign.storage.save import Ledger, Save, parse_save, save_text
from pbem.engine.setup.mapmaking import lay_map
from pbem.engine.views import view_of
from pbem.pack.content import Land
from pbem.pack.hexes import DIRECTIONS
from pbem.pack.loader import STANDARD, load_pack
from pbem.reports.rendering import documents
from pbem.reports.report_json import view_json
from pbem.rules.chance import Stream
from pbem.view.view import read_view
from tests.support import laws
from tests.support.short_reports import without_pages
from tests.support.sweeps import sampled
from tests.support.whole_games import play, seen, set_up, whole_game


@pytest.mark.parametrize(("players", "number"), [(2, 0), (3, 0), (4, 0)])
def test_a_random_game_keeps_every_law_and_ends(players, number):
    seasons = list(whole_game(players, number))
    drawn = sampled(range(len(seasons)), 3, players, kind=lambda turn: turn % 4)
    for turn, season in enumerate(seasons):
        after = seen(season.after, events=season.events)
        laws.check_position(after)
        laws.check_turn(seen(season.before), after)

        ledger = Ledger(seed=season.seed.hex(), keys=dict.fromkeys(season.after.players, "key"))
        raw = save_text(Save(season.after, ledger)).encode()
        assert parse_save(raw, "", load_pack(STANDARD)).position == season.after

        view = view_of(season.after, "ann", season.events)
        files = documents(view) if turn in drawn or season.after.winner else without_pages(view)
        assert view_json(read_view(files["report.json"].encode(), "")) == files["report.json"]
    assert season.after.winner
    assert season.after.next_turn <= 25


def test_a_game_plays_on_from_its_save_just_as_it_would_have():
    for season in whole_game(4, 7):
        ledger = Ledger(seed=season.seed.hex(), keys=dict.fromkeys(season.before.players, "key"))
        raw = save_text(Save(season.before, ledger)).encode()
        loaded = parse_save(raw, "", load_pack(STANDARD)).position
        assert play(loaded, season.seed, season.tables) == (season.after, season.events)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_maps_are_legal_and_differ_from_seed_to_seed(players):
    maps = set()
    for number in range(8):
        view = seen(set_up(players, number)[1].position)
        laws.tiles_are_laid_by_s3(view)
        laws.homes_are_laid_by_s4(view)
        laws.realms_are_founded(view)
        laws.check_position(view)
        maps.add(str(view["areas"]))
    assert len(maps) == 8


def test_laying_a_map_ends_even_when_no_map_is_legal():
    walled = dict.fromkeys(DIRECTIONS, "mountain")
    tiles = [
        {f"{n}A": Land((0, 0), borders=walled), f"{n}B": Land((1, 0), borders=walled)} for n in "12"
    ]
    homes = [faction.home for faction in load_pack(STANDARD).factions.values()]
    assert lay_map(tiles, homes, Stream(b"")) is None


def test_the_decoy_is_equally_likely_with_and_without_the_stronghold():
    homes = [
        area for n in range(30) for area in set_up(2, n)[1].position.areas.values() if area.home
    ]
    guarded = [area.rune for area in homes if area.stronghold]
    assert len(guarded) == 60
    assert 10 <= guarded.count("decoy") <= 30
