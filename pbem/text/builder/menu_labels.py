"""The builder's wording for the hand of cards, messages, the mail, waiting and leaving."""

from pbem.text.catalogue import Phrase, Term

CARD = Term("an order card in the hand", "{number} {card}")
ORDER_CARD = Phrase("Your order card")
PICK_A_CARD = Phrase("Pick a card.")
SUPREMACY = Phrase("Supremacy: {bonus}")
SUBJECT = Phrase("{game}: {player}'s orders for turn {turn}")

MESSAGE = Term("heading: a message to other players", "Message")
WRITE = Phrase("Write a message")
READERS = Term("label: who gets a message", "To")
PICK_READERS = Phrase("Say who gets it.")
EVERYONE = Term("option: all the players", "Everyone")
TEXT = Term("label: what a message says", "Text")

WAITING_OR_LEAVING = Phrase("Waiting, or leaving")
WHEN_ALL_ARE_IN = Phrase("When all the orders are in")
RUN = Phrase("Run the season")
WAIT = Phrase("Wait for the deadline")
SEAT = Phrase("Your seat")
PLAY_ON = Phrase("Play on")
RESIGN = Phrase("Resign")
ONCE_RESIGNED = Phrase(
    "A bot plays your seat from this turn on, and any link of yours stops working."
)
