"""What is said while the players choose their factions and lay the map."""

from pbem.pack.content import Faction, Land
from pbem.pack.hexes import around
from pbem.rules.events import realm
from pbem.rules.laying import HOME_DISTANCES, Lands, Laying, laid
from pbem.rules.questions import Question
from pbem.rules.setup_choices import Choice, pieces_held
from pbem.text.card_text import defences_text
from pbem.text.catalogue import Phrase, say
from pbem.text.grammar import commas, noted, paragraph, semicolons, series
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import amount, army, cards_of, side_name
from pbem.view.view import View

TITLE = Phrase("The set-up, so far")
SILENCE = Phrase("If you send nothing, you get choice 1.")
IN_HAND = Phrase("What you have to lay")
HOW_TO_CHOOSE = Phrase("Put the number of your choice here.")
HOW_TO_LAY = Phrase(
    "Or put it anywhere that the rules allow, with these lines in place of `choice`. They say "
    "that one of its areas goes on that side (e, se, sw, w, nw or ne) of an area that is laid, "
    "with the piece turned clockwise by so many sixths."
)
HOW_TO_WAIVE = Phrase("To leave the rest of your set-up to the defaults:")
PRESS = Phrase("Or press one of these, and send the mail that opens:")
REPLY = Phrase("Or reply with these lines, and the number of your choice:")
ASKED = Phrase("The set-up waits for your choice.")
WAITS = Phrase("The set-up waits for another player, so nothing that you sent was used.")
FACTION, PICK_A_FACTION = Phrase("Your faction"), Phrase("Pick a faction.")
TURN_LEFT, TURN_RIGHT = Phrase("Turn left"), Phrase("Turn right")
TAP = Phrase("Tap a lit place, to put {area} there.")
NO_PLACE = Phrase("It fits nowhere this way round. Turn it.")
THE_REST = Phrase("The rest of your set-up")
ASK_ME, LEAVE_IT = Phrase("Ask me"), Phrase("Leave it to the defaults")
LEFT = Phrase("The rest of your set-up is left to the defaults.")

_PUT = {
    "faction": Phrase("It is your turn to choose a faction."),
    "tile": Phrase(
        "It is your turn to lay a tile. Each of yours has the place of one of your quests."
    ),
    "home": Phrase("It is your turn to lay your home realm."),
}
_TOLD = {
    "faction": Phrase("The set-up waits for {whom} to choose a faction."),
    "tile": Phrase("The set-up waits for {whom} to lay a tile."),
    "home": Phrase("The set-up waits for {whom} to lay a home realm."),
}


def put(question: Question) -> str:
    return _PUT[question.step]()


def told(question: Question, voice: Voice) -> str:
    return _TOLD[question.step](whom=voice.whom(question.players[0]))


def due(question: Question) -> str:
    return say("question {number} of the set-up", number=question.number)


def heading(number: int) -> str:
    return say("The set-up, question {number}", number=number)


def subject(view: View, question: Question) -> str:
    if view.owes_orders:
        return say("The set-up: question {number} is for you", number=question.number)
    return say("The set-up is under way")


def answer_subject(game: str, question: Question) -> str:
    return say("{game}: answer to {question}", game=game, question=due(question))


def numbered(number: int) -> str:
    return say("Choice {number}", number=number)


def start_of(faction: Faction) -> str:
    return say(
        "{Alignment}. Begins with {influence} and {cards}.",
        alignment=term("alignment", faction.alignment),
        influence=amount(faction.influence, "offer", "influence"),
        cards=cards_of("tactics", faction.tactics),
    )


def piece_name(view: View, piece: Lands) -> str:
    tile = view.pack.tile_of.get(next(iter(piece)))
    return say("Tile {tile}", tile=tile) if tile else say("Your home realm")


def defences_of(faction: Faction) -> str:
    return say("Defences: {text}", text=defences_text(faction))


def tiles_held(view: View) -> list[str]:
    """What each holds, for one who is asked to lay a tile."""
    if view.setup_step != "tile" or not view.offers:
        return []
    quests = [view.pack.quests[name].area for name in view.me.quests]
    return [
        say(
            "Tile {tile} has {areas}.",
            tile=view.pack.tile_of[next(iter(piece))],
            areas=series(noted(c, _contents(land, c in quests)) for c, land in piece.items()),
        )
        for piece in pieces_held(view, view.viewer, "tile")
    ]


def _contents(land: Land, has_quest: bool) -> str:
    things = [amount(number, "resource", dial) for dial, number in land.yields.items()]
    things.append(say("a city") if land.city else "")
    things.append(say("your quest") if has_quest else "")
    things.append(say("wild: {units}", units=army(land.units)) if land.units else "")
    return commas(things)


def chosen(view: View, choice: Choice) -> str:
    if choice.faction:
        return say("You take the {faction}.", faction=side_name(choice.faction))
    return _lying(view, choice)


def _lying(view: View, way: Laying) -> str:
    piece = next(p for p in pieces_held(view, view.viewer, view.setup_step) if way.lay in p)
    tile, at = view.pack.tile_of.get(way.lay), {area.hex: c for c, area in view.areas.items()}
    if not at:
        return say("You begin the map with tile {tile}.", tile=tile or "")
    touching = {
        code: sorted(at[near] for _, near in around(land.hex) if near in at)
        for code, land in laid(piece, way, view.areas).items()
    }
    where = semicolons(
        say("{area} touches {areas}", area=code, areas=series(others))
        for code, others in touching.items()
        if others
    )
    if tile:
        return say("You lay tile {tile}: {where}.", tile=tile, where=where)
    return say("You lay your home realm: {where}.", where=where)


def happening(fact: realm.TileLaid | realm.HomeLaid | realm.MapLifted, voice: Voice) -> str:
    who = voice.who(fact.player)
    if isinstance(fact, realm.TileLaid):
        return say("{Who} laid tile {tile}.", who=who, tile=fact.tile)
    if isinstance(fact, realm.MapLifted):
        again = (
            say("The program laid the map instead.")
            if fact.is_final
            else say("The map is laid again from the start.")
        )
        return paragraph(say("{Who} had no legal place for a piece.", who=who), again)
    if fact.apart == max(HOME_DISTANCES):
        return say("{Who} laid a home realm.", who=who)
    return say(
        "{Who} laid a home realm {apart} steps from another, since {most} could not be had.",
        who=who,
        apart=fact.apart,
        most=max(HOME_DISTANCES),
    )
