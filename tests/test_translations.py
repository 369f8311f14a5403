"""Each language's catalogue and names are complete, and have nothing stale."""

import codecs
import tomllib
from string import Formatter

import pytest
from babel import Locale

from pbem.pack.content import DECKS
from pbem.pack.loader import STANDARD, load_pack
from pbem.pack.naming import BUNDLED, Names
from pbem.reading.fields import translated
from pbem.reading.spelling import fold
from pbem.text.languages import LOCALES, code_page_of, spoken, tags
from pbem.text.terms import TERMS
from tests.support.driving import ROOT, done
from tests.support.messages import read_catalogue

TAGS = tags()[1:]
TYPED = ("order card", "resource", "attribute", "development", "offer", "task", "venture")
"""The kinds of term that a player reads in a report, and may then type."""
OTHER_WORDS = {
    "attacking", "defending", "stronghold-attacked", "outnumbered", "always", "never", "default",
    "yes", "no", "all", "me", "wild", "nobody", "none", "ability", "moderator",
    "e", "se", "sw", "w", "nw", "ne", "setup", "card", "turn", "rune", "battle",
    "back", "today", "tomorrow", "monday", "tuesday", "wednesday", "thursday", "friday",
    "saturday", "sunday", "choice", "no change",
}  # fmt: skip


def slots(text):
    return {part[1].lower() for part in Formatter().parse(text) if part[1]}


def faults_in(catalogue):
    wanted = {(message.context, message.id) for message in read_catalogue() if message.id}
    given = {(message.context, message.id): message for message in catalogue if message.id}
    yield from (("missing", id) for _, id in wanted - given.keys())
    yield from (("stale", id) for _, id in given.keys() - wanted)
    for (_, id), message in given.items():
        ids, forms = (id, message.string) if message.pluralizable else ([id], [message.string])
        if message.fuzzy:
            yield "stale", id
        elif not all(forms) or len(forms) != (catalogue.num_plurals if ids is id else 1):
            yield "missing", id
        elif slots(forms[-1]) != slots(ids[-1]) or any(
            slots(form) not in map(slots, ids) for form in forms
        ):
            yield "slots", id


def wordings_of(pack):
    """By kind."""
    cards = {deck: getattr(pack, deck) for deck in (*DECKS, "titles", "cities")}
    homes = [faction.home for faction in pack.factions.values()]
    return {
        "units": [*pack.units],
        "factions": [*pack.factions],
        "places": [
            land.name for piece in (*pack.tiles.values(), *homes) for land in piece.values()
        ],
        "flavours": [getattr(c, "flavour", "") for deck in cards.values() for c in deck.values()],
        **{f"choices of {id}": [*card.choices] for id, card in pack.seasons.items()},
        **{kind: [card.name or id for id, card in deck.items()] for kind, deck in cards.items()},
    }


def test_there_is_a_table_of_names_for_each_catalogue():
    assert "zh-Hant" in TAGS
    assert sorted(path.stem for path in BUNDLED.glob("*.toml")) == TAGS


@pytest.mark.parametrize("tag", TAGS)
def test_the_catalogue_has_just_the_templates_messages_with_their_slots(tag):
    assert list(faults_in(read_catalogue(LOCALES / f"{tag}.po"))) == []
    assert codecs.lookup(code_page_of(tag))
    assert Locale.parse(tag, sep="-")


def test_each_kind_of_fault_would_be_noticed():
    catalogue = read_catalogue(LOCALES / "zh-Hant.po")
    catalogue.delete("nobody")
    catalogue.add("Gone.", "沒了。")
    catalogue["{number}%"].string = "{count}%"
    catalogue["{text} ({note})"].flags.add("fuzzy")
    catalogue["{number} {units}"].string = ""
    assert sorted(faults_in(catalogue)) == [
        ("missing", "nobody"),
        ("missing", "{number} {units}"),
        ("slots", "{number}%"),
        ("stale", "Gone."),
        ("stale", "{text} ({note})"),
    ]


@pytest.mark.parametrize("tag", TAGS)
def test_the_names_are_just_those_of_the_standard_pack_and_of_orders(tag):
    words = [*OTHER_WORDS, *(word for kind in TYPED for word in TERMS[kind])]
    words += [word for kind in wordings_of(load_pack(STANDARD)).values() for word in kind if word]
    given = tomllib.loads((BUNDLED / f"{tag}.toml").read_text("utf-8"))["names"][tag]
    assert set(map(fold, given)) == set(map(fold, words))


@pytest.mark.parametrize("tag", TAGS)
def test_whatever_a_report_calls_a_thing_reads_back_as_that_thing(tag):
    pack, names = load_pack(STANDARD), Names(tag)
    with spoken(tag):
        kinds = [{word: term() for word, term in TERMS[kind].items()} for kind in TYPED]
    for kind, wordings in wordings_of(pack).items():
        if kind not in ("places", "flavours", "cities"):
            kinds.append({wording: names.of(wording).name for wording in wordings})
    for kind in kinds:
        assert [translated(shown, kind, pack.lexicon) for shown in kind.values()] == [*kind]


@pytest.mark.parametrize(("page", "flags"), [("cards", []), ("rules", ["--rules"])])
def test_the_chinese_pages_are_up_to_date(page, flags):
    kept = (ROOT / f"docs/zh-Hant/{page}.md").read_text("utf-8")
    assert kept == done("reference", "--language=zh-Hant", *flags), "run: make docs"
