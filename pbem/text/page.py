"""A report's own wording, which `templates/` lays out as a page, as Markdown and as a mail."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pbem.pack.terms import DESTINIES, Destiny
from pbem.text import questions, setup
from pbem.text.catalogue import Phrase, Plural, Term, capital, say
from pbem.text.grammar import commas, paragraph, series
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import face_name, side_name, turn_name
from pbem.view.view import MODERATOR, View

# The frame.
TITLE = Phrase("{game}: {title}")
THEME = Phrase("Switch between light and dark")
FOOTER = Phrase("Made by pbem, an unofficial fan tool.")
SECTIONS = Term("menu", "Sections")
TO_MAP = Term("menu", "Map")
TO_STORY = Term("menu", "Story")
TO_REALM = Term("menu", "Realm")
TO_ORDERS = Term("menu", "Orders")
TO_PLAYERS = Term("menu", "Players")
TO_REFERENCE = Term("menu", "Reference")

# Punctuation.
RUN_IN = Term("a heading at the start of a paragraph", "{heading}.")
LEAD_IN = Term("a heading before a list or a quotation", "{heading}:")
LABELLED = Phrase("{label}: {value}")

# At a glance.
ANNOUNCEMENTS = Phrase("Announcements")
IN_BRIEF = Phrase("In brief")
GAME_BEGINS = Phrase("The game begins.")
QUIET_SEASON = Phrase("A quiet season.")
FAILURES = Plural("An order came to nothing.", "{number} orders came to nothing.")
MESSAGES_WAITING = Plural("There is a message.", "There are {number} messages.")
WHERE_YOU_STAND = Phrase("Where you stand")
THE_GAME = Phrase("The game")
YOU_HAVE = Phrase("You have {things}.")
REAL_RUNES = Plural("{number} real rune", "{number} real runes")
RUNES_CAPTION = Plural("real rune", "real runes")
AREAS_CAPTION = Plural("area", "areas")
UNITS_CAPTION = Plural("unit", "units")
EVENT = Phrase("{kind}: {name}.")
FURTHER = Phrase("Further points")
MESSAGES = Phrase("Messages")

# The next orders.
WHAT_TO_SEND = Phrase("What to send")
SEND = Phrase("Your orders for {due}, to {recipient}. No deadline is set.")
SEND_BY = Phrase("Your orders for {due}, to {recipient}, by {deadline}.")
OPEN_YOUR_PAGE = Phrase("Open your page")
OPEN_THE_PAGE = Phrase("Open the game's page")
AS_THEY_STAND = Phrase(
    "These are your orders as they stand. To change them, copy them to the top of your reply, and "
    "change them there."
)
IF_UNCHANGED = Phrase("If you change nothing, and nobody interferes:")
HOW_TO_KEEP = Phrase('To change nothing, reply with just "no change", or with these lines:')
ONLY_THOSE = Phrase("Add a table to change just that one; with a {card}, you replace them all.")
PRESS_TO_KEEP = Phrase("Or press this, and send the mail that it opens:")
WRITE_ORDERS = Phrase("Write your orders")
ORDERS_FOR = Phrase("Your orders for {due}")
BY_HAND = Phrase(
    "Fill in the {form} that came with this report, and send it to {recipient}. "
    "Or open this file in a browser that runs JavaScript, and pick your orders here."
)
HOW_TO_SEND = Phrase("Pick them in {report} or fill in {form}, and send them to {recipient}.")
OPEN_ATTACHED = Phrase(
    "Open the attached {report} to read everything and pick them, or fill in {form}."
)
OPEN_LINKED = Phrase(
    "Open your page, by the link above, to read everything and pick them. "
    "Or fill in the attached {form}."
)
OR_TYPE = Phrase("Or type your orders in a reply. These would work for you now:")
ONLY_AN_EXAMPLE = Phrase("That is only an example. To use it, copy it to the top of your reply.")
OR_PRESS = Phrase(
    "Or press a card. It opens a new mail with ready orders, to send as it is or change first."
)
ALL_ATTACHED = Phrase("The attached {report} has everything.")

# The map.
THE_MAP = Phrase("The map")
MAP_TITLE = Phrase("{game}: the map")
MAP_DESCRIPTION = Phrase("The map. The tables below list every area.")
ENLARGE = Phrase("Enlarge the map")
LEGEND = Term("of a map", "Legend")

# The story.
STORY = Phrase("The season's story")
WHAT_HAPPENED = Phrase("What happened")
SECRET_TAG = Term("tag on a line of the story", "secret")
SECRET_NOTE = Phrase("(Secret.)")
RULE = Phrase("Rule {rule}")


class Hint(NamedTuple):
    """Points to a line of the order file, which may belong under a heading."""

    alone: Phrase
    headed: Phrase


# What came of the orders.
OUTCOME = Phrase("What came of your orders")
CHOICES = Phrase("Choices made for you")
BY_STANDING_ORDERS = Phrase("By your standing orders")
BY_DEFAULT = Phrase("By default, since your orders did not say")
YOUR_ORDER = Hint(Phrase("Your order: {line}."), Phrase("Your order: {line} under {heading}."))
SET_BY = Hint(Phrase("Set by {line}."), Phrase("Set by {line} under {heading}."))
TO_CHANGE = Hint(
    Phrase("To change it, set {line}."), Phrase("To change it, set {line} under {heading}.")
)

# Where things stand.
YOUR_REALM = Phrase("Your realm")
YOUR_DIALS = Phrase("Your dials")
YOUR_CARDS = Phrase("Your secret cards")
CARD = Phrase("{name} ({kind}). {text}")
YOUR_STANDING_ORDERS = Phrase("Your standing orders")
THE_PLAYERS = Phrase("The players")
WHAT_THEY_HOLD = Phrase("What {player} holds")

# Reference.
REFERENCE = Phrase("Reference")
THE_AREAS = Phrase("The areas")
OTHER_AREAS = Phrase("The other areas")
REST_OF_THE_MAP = Phrase("The rest of the map")
FATE_DECK = Phrase("The fate deck")
_OF_A_DESTINY = Term("so many fate cards", "{number} {destiny}")
THE_RULES = Phrase("The rules")
STANDARD_FIGURES = Phrase(
    "A rule that names a faction, a unit or a title gives the standard pack's figures. If this "
    "game's tables differ, they hold."
)
OTHER_RULES = Phrase("The other rules")
RULES_CITED = Phrase("The rules behind this season")

# The audit.
AUDIT = Term("heading", "Audit")
KEEP_THIS = Phrase(
    "Keep {report}. With it, {command} can check that the archive is the game that you were sent."
)
SEED_CHOSEN = Phrase(
    "This game's seed was chosen, not drawn at random, so whoever chose it can foresee every card."
)
ORDERS_DIGEST = Phrase("SHA-256 of the order file that was used for you")
CHAIN_HEAD = Phrase("Head of the chain, at link {link}")
SEED_DIGEST = Phrase("SHA-256 of the seed")
SEED = Phrase("The seed")

# The page of `pbem reference`.
PACK_TITLE = Phrase("Units and cards")
PACK_SOURCE = Phrase(
    "This page is made from the pack by {command}; each card's text is generated from its effects."
)
PACK_SPELLING = Phrase(
    "In an order file, write a name in any case, with spaces or hyphens: {spaced} or {hyphenated}."
)


def title(view: View) -> str:
    if view.setup_step:
        return setup.TITLE()
    if view.question:
        return questions.SO_FAR(season=turn_name(view.next_turn))
    return say("The set-up") if view.opening else capital(turn_name(view.turn_told))


def subtitle(view: View) -> str:
    if view.viewer in view.players and not view.me.faction:
        reader = say("Report for {player}.", player=view.viewer)
    elif view.viewer in view.players:
        faction = side_name(view.me.faction)
        reader = say("Report for {player}, of the {faction}.", player=view.viewer, faction=faction)
    elif view.viewer == MODERATOR:
        reader = say("Report for the moderator, with every secret.")
    else:
        reader = say("Public report.")
    if view.opening or view.setup_step:
        return reader
    turn = say("Turn {turn} of {last}.", turn=view.turn_told, last=view.rules.last_turn)
    return paragraph(turn, reader)


def summary(voice: Voice) -> str:
    view = voice.view
    if view.winner:
        runes = REAL_RUNES(view.runes(view.winner))
        winner = voice.who(view.winner)
        return say("The game is over: {who} won, with {runes}.", who=winner, runes=runes)
    if view.viewer in view.players and view.me.out:
        return say(
            "You are out of the game, and no more orders are needed. You may follow it here."
        )
    return say(
        "To win, hold {runes}, or the most after turn {last}.",
        runes=REAL_RUNES(view.rules.runes_to_win),
        last=view.rules.last_turn,
    )


def due(view: View) -> str:
    if view.question:
        return questions.due(view.question, view.next_turn)
    return say("turn {turn}, the {season}", turn=view.next_turn, season=turn_name(view.next_turn))


def recipient(view: View) -> str:
    return view.send_to or say("the moderator")


def next_orders(view: View) -> str:
    if view.deadline:
        return say(
            "Next: your orders for {due}, by {deadline}.", due=due(view), deadline=view.deadline
        )
    return say("Next: your orders for {due}.", due=due(view))


def drew(who: str, cards: Iterable[tuple[int, str]]) -> str:
    """Each card is its number and its face."""
    faces = commas(
        say("{face} (card {number})", face=face_name(face), number=number) for number, face in cards
    )
    if not faces:
        return say("{who} drew nothing.", who=who)
    return say("{who} drew {cards}.", who=who, cards=faces)


def fate_deck(discards: Iterable[int], left: Counter[Destiny]) -> str:
    cards = commas(map(str, sorted(discards)))
    rest = series(
        _OF_A_DESTINY(number=left[destiny], destiny=term("destiny", destiny))
        for destiny in reversed(DESTINIES)
    )
    if not cards:
        return say("Fate cards discarded: none. The deck has {rest}.", rest=rest)
    return say("Fate cards discarded: {cards}. The deck has {rest}.", cards=cards, rest=rest)
