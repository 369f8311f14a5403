"""House packs made from the standard one, and games that are played to the end with them."""

import random

import tomli_w

from pbem.pack.content import DECKS
from pbem.pack.loader import STANDARD, load_pack
from pbem.reading.tables import plain
from tests.support.driving import done

RENAMED = [*DECKS, "units", "factions", "cities", "titles"]

# Words that mean something else to pbem; then what markup, formats and spelling might trip on.
AWKWARD = [
    "harvest", "recruit", "conquer", "fortify", "strategize", "ability", "none", "all", "wild",
    "me", "nobody", "default", "food", "summer", "strength", "rest", "move", "quest", "duel",
    "units", "defences", "gold", "true", "always", "ann", "bob",
    "1", "0", "{name}", "{", "%s", "a.b.c", "<b>&", 'say "hi"', "back\\slash", "it's", "x, y",
    "Big Bad Wolf", "UPPER", "火龍", "*star*", "a|b", "#hash", "[key]", "w" * 80,
]  # fmt: skip
ALIKE = ["fire-ball", "fireball", "Fire Ball", "fireballs"]


def standard():
    return plain(load_pack(STANDARD))


def written(folder, pack):
    folder.mkdir()
    (folder / "house.toml").write_text(tomli_w.dumps(pack), "utf-8")
    return folder


def renamed(seed):
    """The standard pack, with every table's ids drawn from the same few awkward words."""
    chance = random.Random(seed)

    def drawn(table, ids):
        more = ["influence", "neutral", "Fire Ball", "tactics"] if table == "areas" else ALIKE
        return dict(zip(ids, chance.sample(AWKWARD + more, len(ids)), strict=True))

    return with_ids(drawn)


def with_ids(drawn):
    """The standard pack. `drawn` takes a table's name and ids, and maps each to a new one."""
    pack = standard()
    new = {table: drawn(table, pack[table]) for table in RENAMED}
    places = [*pack["tiles"].values(), *(faction["home"] for faction in pack["factions"].values())]
    codes = [code for lands in places for code in lands]
    new["areas"] = drawn("areas", codes)
    for lands in places:
        _rekey(lands, new["areas"])
        for land in lands.values():
            _rekey(land.get("units", {}), new["units"])
    for city in pack["cities"].values():
        _rekey(city.get("units", {}), new["units"])
    for card in pack["seasons"].values():
        choices = card.get("choices", {})
        _rekey(choices, drawn("choices", choices))
    for faction in pack["factions"].values():
        for track in faction["tracks"].values():
            track[:] = [new["units"].get(space, space) for space in track]
    references = {"unit": "units", "foe": "units", "side": "factions", "area": "areas"}
    _repoint(pack, {key: new[table] for key, table in references.items()})
    for table in RENAMED:
        _rekey(pack[table], new[table])
    return pack


def _rekey(table, names):
    entries = {names[key]: value for key, value in table.items()}
    table.clear()
    table.update(entries)


def _repoint(value, names):
    if isinstance(value, dict):
        for key in value.keys() & names.keys():
            if isinstance(value[key], str):
                value[key] = names[key].get(value[key], value[key])
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            _repoint(item, names)


def play_out(game, people=("ann",), level="general"):
    """The people send what a bot makes of their report, and check it first."""
    while "winner" not in (view := game.view()):
        for name in people:
            if not view["players"][name].get("out"):
                report = game.file(name, "report.json")
                orders = game.write(f"{name}.toml", done("bot", report, "--level", level))
                done("check", orders, "--report", report)
        done("run", game.path, "--allow-missing")
    assert game.verdict()["verdict"] == "verified"
