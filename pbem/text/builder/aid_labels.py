"""The builder's wording for the cards that could help, and the buttons that play them."""

from pbem.text.catalogue import Phrase, Term

CHOICE = Term("one choice of the season's card", '"{choice}" of {card}')
WON = Term("after: only with", "the winning bid for {card}")

# By whether it is a tactics card, and whether it is aimed at an area.
BUTTONS = {
    (True, False): Phrase("Play {card}"),
    (True, True): Phrase("Play {card} on {area}"),
    (False, False): Phrase("Choose {card}"),
    (False, True): Phrase("Aim {card} at {area}"),
}
