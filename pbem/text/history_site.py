"""The wording of the site that `pbem history` makes."""

from pbem.pack.terms import Measure
from pbem.text.catalogue import Phrase, Term, say
from pbem.view.view import MODERATOR, PUBLIC

CAMPAIGN = Phrase("The campaign")
TO_PRESENT = Phrase("Back to the game")
CAMPAIGN_SO_FAR = Phrase("The campaign so far")
IN_HINDSIGHT = Phrase("Seen in hindsight, with its secrets.")

EARLIER = Term("link to a turn", "Earlier")
LATER = Term("link to a turn", "Later")
SLIDER = Term("slider's label", "Turn")
TURNS = Term("menu", "Turns")
EVERY_TURN = Phrase("Every turn")
READ_TURN = Phrase("Read this turn")
ZOOM_MAP = Phrase("Open a map that zooms")
MAP_OF = Phrase("The map: {turn}")

PLANS = Phrase("What they had planned")
ORDERS_OF = Phrase("{player}'s orders")

TO_WINNER = Term("menu", "Winner")
TO_SEASONS = Term("menu", "Seasons")
TO_RUNES = Term("menu", "Runes")
TO_FORTUNES = Term("menu", "Fortunes")
TO_PLANS = Term("menu", "Plans")

SEASONS = Phrase("Season by season")
HOW_THEY_WON = Phrase("How {player} won")
DECIDING_RUNE = Phrase("The deciding rune")
WINNERS_RUNES = Phrase("The winner's real runes")
THE_RUNES = Phrase("What became of the runes")
SWINGS = Phrase("The figures are a player's real runes, before and after.")
SWING = Phrase("{player} {before} → {after}")
NO_RUNE_MOVED = Phrase("No rune has changed hands or places.")
RUNE_CHART = Term("chart's title", "Real runes")
GOAL = Term("a line across the chart of real runes", "to win")

FORTUNES = Term("heading of the charts", "Fortunes")
CHARTS: dict[Measure, Term] = {
    "areas": Term("chart's title", "Areas"),
    "units": Term("chart's title", "Armies"),
    "influence": Term("chart's title", "Influence"),
}
CHART_DESCRIPTION = Phrase("{chart} by turn. The figures follow.")
AXIS = Term("chart's axis", "turn")
FIGURES = Phrase("The figures, turn by turn")


def viewpoint(viewer: str, is_revealed: bool) -> str:
    if is_revealed:
        return say("With every rune, hand and plan shown.")
    if viewer == PUBLIC:
        return say("Each turn as the public knew it then.")
    if viewer == MODERATOR:
        return say("With every secret, for the moderator alone.")
    return say("Each turn as {player} knew it then.", player=viewer)
