"""No word that a player reads escapes the catalogue.

A game is played with every message in Greek letters, and with its pack, its players and their
text in Cyrillic. Whatever is left in Latin letters is code, or else a leak.
"""

import re
from contextlib import chdir
from string import ascii_letters

import pytest
import tomli_w

from pbem.campaign.showing import stored_view
from pbem.campaign.storage.folder import Folder
from pbem.mail.composing import report_bodies
from pbem.text import bot_reasons, form, languages, page, verdicts
from pbem.text.builder import menu_labels
from pbem.text.languages import spoken_to
from tests.support import leaks
from tests.support.driving import Game, done, pbem
from tests.support.house_packs import with_ids, written
from tests.support.messages import write_pseudo_language
from tests.support.post import fetch, mail, orders, outbox, text_of

pytestmark = pytest.mark.usefixtures("rough_odds")

_CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
_TO_CYRILLIC = str.maketrans(ascii_letters, _CYRILLIC + _CYRILLIC.upper())
GREEK = re.compile("[\u0370-\u03ff]")


def foreign(text):
    return text.translate(_TO_CYRILLIC)


def toml(text):
    """Each <name> becomes a string, in Cyrillic."""
    return re.sub("<(.*?)>", lambda name: f'"{foreign(name[1])}"', text)


ANN, BOB, WHY = foreign("ann"), foreign("bob"), foreign("a slip")
SCENARIO = toml("""
next_turn = 2
season_card = <the-grand-tourney>
rules.years = 1
heroes.<maren> = { owner = <ann>, area = <1C>, rewards = [<greatsword>] }
heroes.<tobin> = { owner = <ann>, area = <1C> }
heroes.<oskar> = { owner = <bob>, area = <1C> }

[players.<ann>]
faction = <humans>
influence = 6
dials = { food = 3, wood = 2, ore = 2 }
quests = [<the-millers-debt>]
tactics = [<war-cry>, <ambush>]

[players.<bob>]
faction = <elves>
influence = 2
dials = { food = 1, wood = 2, ore = 2 }

[areas]
<HA> = { hex = [0, 0], home = <ann>, units = { <footman> = 4, <knight> = 2 }, rune = "real" }
<1A> = { hex = [1, 0], units = { <beastman> = 1 }, city = { name = <Amberley>, tactics = 1 } }
<1B> = { hex = [0, 1], units = { <archer> = 2 }, stronghold = "intact", yields = { ore = 1 } }
<1C> = { hex = [1, 1], name = <Otter Reach>, borders = { e = "water" } }
<EA> = { hex = [2, 0], home = <bob>, units = { <archer> = 3 }, rune = "decoy" }
""")
WAR = toml("""
turn = 2
card = "mobilize"
event.bid = 3
hero = [{ name = <maren>, then = "duel" }, { name = <tobin>, then = "quest" }]
tactic = [{ card = <war-cry> }]
march = [
  { to = <EA>, from.<HA> = "all", if.held_by = ["nobody", "wild"] },
  { to = <1B>, from.<HA> = { <footman> = 3, <knight> = 3 } },
  { to = <1A>, from.<HA> = "all", parley = 2 },
]
fortify.build = <HA>
standing.lose_first = [<footman>]
message = [{ to = "all", text = <This means war.> }]
""")
MENDED = 'turn = 2\ncard = “recruit”\nrecruit.dials = ["food"]\n'
REJECTED = toml("turn = 3\ncard = <feast>\nwait = []\n<colour> = 1\nfortify.build = <9Z>\n")
PATCH = toml("""
players.<ann>.influence = 9
players.<ann>.tactics = [<marksman>]
players.<ann>.standing.autumn = "tactics"
areas.<HA>.stronghold = "damaged"
""")
HAPPENINGS = {
    "battle-began", "duel-began", "quest-tested", "bids-shown", "parleyed", "amended",
    "rolled-back", "seat-changed", "orders-rejected", "orders-repaired", "condition-failed",
}  # fmt: skip


def foreign_pack():
    def with_foreign_prose(value):
        if not isinstance(value, dict):
            return value
        return {
            key: foreign(item) if key in ("name", "flavour") else with_foreign_prose(item)
            for key, item in value.items()
        }

    return with_foreign_prose(with_ids(lambda _, ids: {id: foreign(id) for id in ids}))


def started(folder, pack, language="el"):
    folder.mkdir()
    game, scenario = Game(folder / foreign("war")), folder / "scenario.toml"
    scenario.write_text(SCENARIO, "utf-8")
    flags = ["--pack", pack, "--seed", "languages", "--language", language]
    done("new", game.path, "--scenario", scenario, *flags)
    deadline = tomli_w.dumps({"deadline": {"every": "3 days", "zone": leaks.ZONE}})
    with (game.path / "game.toml").open("a", encoding="utf-8") as settings:
        settings.write(deadline)
    return game


def checked(game, player, text):
    """Puts the orders in the inbox, and gives what `check` says of them."""
    file = game.write(f"{player}.toml", text)
    with chdir(game.inbox):
        result = pbem("check", file.name, "--report", game.file(player, "report.json"))
    return result.out + result.err


def first_season(game):
    verdicts = [checked(game, ANN, WAR), checked(game, BOB, MENDED)]
    done("run", game.path)
    return verdicts


def whole_campaign(game):
    """Plays it, and yields each thing that a player could read: its name, its reader, its text."""
    verdicts = first_season(game)
    assert game.amend(PATCH, WHY).status == 0
    verdicts.append(checked(game, ANN, REJECTED))
    done("run", game.path, "--allow-missing")
    done("rollback", game.path, "--to", 2, "--reason", WHY, "--reshuffle")
    done("seat", game.path, BOB, "--bot", "--reason", WHY)
    while "winner" not in game.view():
        drafted = done("bot", game.file(ANN, "report.json"))
        yield "bot", leaks.in_bots_file, drafted
        verdicts.append(checked(game, ANN, drafted))
        done("run", game.path)
    yield from (("check", leaks.in_markdown, verdict) for verdict in verdicts)
    yield "moderator's report", leaks.in_markdown, game.report("moderator")
    done("history", game.path, site := game.path.with_name("site"), "--reveal")
    yield from files([*game.path.glob("**/reports/*/*"), *site.iterdir()])
    folder = Folder(game.path)
    for entry in folder.entries:
        with spoken_to(view := stored_view(folder, entry, ANN)):
            _, html = report_bodies(view, "map", is_present=True)
        yield "mail's HTML", leaks.in_page, html


def files(paths):
    readers = {
        ".md": leaks.in_markdown,
        ".html": leaks.in_page,
        ".svg": leaks.in_page,
        ".toml": leaks.in_form,
    }
    for path in paths:
        if path.suffix != ".json":
            yield path.name, readers[path.suffix], path.read_text("utf-8")


def mail_and_receipts(game):
    """The same as `whole_campaign`, by post, from a game that has just `started`."""
    players = {name: {"email": f"{n}@example.org"} for n, name in enumerate((ANN, BOB))}
    schedule = {"every": "3 days", "zone": leaks.ZONE}
    settings = {
        "name": game.path.name,
        "send_to": leaks.ADDRESS,
        "deadline": schedule,
        "language": "el",
    }
    (game.path / "game.toml").write_text(tomli_w.dumps(settings | {"players": players}), "utf-8")
    heading = orders(game, ANN).replace('card = "harvest"\n', "")
    for body in (foreign("Hello"), toml("card = <feast>"), "card = “harvest”", "card = 8"):
        fetch(game, mail(f"{heading}{body}\n", headers={"Subject": foreign("war")}))
    for command in (["deadline", game.path, "--pause"], ["deadline", game.path, "--resume"]):
        done(*command)
        done("mail", "send", game.path)
    done("run", game.path, "--allow-missing")
    done("seat", game.path, BOB, "--bot", "--reason", WHY)
    done("mail", "send", game.path)
    for message in outbox(game):
        yield "subject", leaks.in_prose, message["Subject"].removeprefix("Re:")
        yield "mail", leaks.in_mail, text_of(message)
        if html := message.get_body(["html"]):
            yield "mail's HTML", leaks.in_page, html.get_content()


def leaked(documents):
    """Each word, with the name of a document that has it."""
    return {(word, name) for name, read, text in set(documents) for word in read(text)}


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return written(tmp_path_factory.mktemp("languages") / "pack", foreign_pack())


@pytest.fixture(scope="module")
def greek(tmp_path_factory):
    """A third language, which has a catalogue and nothing else."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(languages, "LOCALES", write_pseudo_language(tmp_path_factory.mktemp("el")))
        yield


def in_english(folder, pack):
    game = started(folder, pack, "en")
    texts = [*first_season(game), game.report(ANN)]
    texts += [text for _, _, text in files(sorted(game.file(ANN, "").iterdir()))]
    return re.sub(r'[0-9a-f]{16,}|key(?: = |":)".*?"', "", "".join(texts))


def test_a_campaign_has_no_latin_word_and_leaves_english_as_it_was(tmp_path, pack, greek, now):
    before = in_english(tmp_path / "before", pack)  # a careless cache would now serve English
    game = started(tmp_path / "greek", pack)
    documents = list(whole_campaign(game))
    assert leaked(documents) == set()
    assert [name for name, _, text in documents if not GREEK.search(text)] == []
    events = "".join(file.read_text("utf-8") for file in game.path.glob("**/events.json"))
    assert set(re.findall('"kind": "(.*?)"', events)) >= HAPPENINGS

    assert in_english(tmp_path / "after", pack) == before
    game.edit("game.toml", 'language = "el"', 'language = "en"')
    done("history", game.path, site := tmp_path / "english", "--as", ANN)
    assert [name for name, _, text in files(site.iterdir()) if GREEK.search(text)] == []


def test_mail_and_receipts_have_no_latin_word(tmp_path, pack, greek, now, no_pictures):
    documents = list(mail_and_receipts(started(tmp_path / "greek", pack)))
    assert {name for name, _, _ in documents} == {"subject", "mail", "mail's HTML"}
    assert leaked(documents) == set()


def test_a_leak_is_noticed_even_if_the_word_is_an_order_key(tmp_path, pack, greek, monkeypatch):
    planted = {
        "from": (page, "FOOTER", "report.html"),
        "wait": (page, "THEME", "report.html"),  # in an attribute
        "resign": (menu_labels, "RESIGN", "report.html"),
        "game": (page, "MAP_TITLE", "map.svg"),
        "message": (page, "SECRET_NOTE", "report.md"),
        "standing": (form, "STANDING", "orders.toml"),
        "if": (verdicts, "VALID", "check"),
        "bid": (bot_reasons, "SMALL_BID", "bot"),
    }
    for word, (module, name, _) in planted.items():
        monkeypatch.setattr(module, name, lambda word=word, **slots: word)
    game = started(tmp_path / "greek", pack)
    documents = [("bot", leaks.in_bots_file, done("bot", game.file(ANN, "report.json")))]
    documents += [("check", leaks.in_markdown, verdict) for verdict in first_season(game)]
    documents += files(game.file(ANN, "").iterdir())
    assert leaked(documents) == {(word, name) for word, (_, _, name) in planted.items()}
