"""The builder's wording for conditions, and for the second card."""

from pbem.text.catalogue import Phrase, Term

ONLY_IF = Phrase("Only if...")
MORE = Phrase("Other conditions...")
BID = Phrase("The bid")
WON, LOST, EITHER = Phrase("I win it"), Phrase("I do not win it"), Phrase("Either way")
COUNTS = {
    "quests_at_least": Phrase("Quests done this season, at least"),
    "quests_at_most": Phrase("Quests done this season, at most"),
    "influence_at_least": Phrase("My influence, at least"),
    "influence_at_most": Phrase("My influence, at most"),
    "runes_at_least": Phrase("My real runes, at least"),
    "runes_at_most": Phrase("My real runes, at most"),
}
NEVER_HOLDS = Phrase("This can never hold: it asks for at least {least}, and for at most {most}.")
HOLDER = Phrase("Who holds an area")
HELD_BY = Phrase("{place} is held by")
PICK_A_HOLDER = Phrase("Say who must hold the area.")
HOLDERS = {
    "me": Term("option: who holds an area", "Me"),
    "wild": Term("option: who holds an area", "Wild units"),
    "nobody": Term("option: who holds an area", "Nobody"),
}
THREATS = {
    "threat_at_most": (
        Phrase("An area is safe"),
        Phrase("Units that a rival can bring to {place}, at most"),
    ),
    "threat_at_least": (
        Phrase("An area is threatened"),
        Phrase("Units that a rival can bring to {place}, at least"),
    ),
}
REVEALS = Phrase("{rival} reveals one of")

SECOND_CARD = Phrase("A second card")
SECOND_HINT = Phrase("It takes the place of your card if its conditions hold at the reveal.")
NO_SECOND = Term("option: no second card", "None")
PLAYED_IF = Phrase("Play it if")
SAY_WHEN = Phrase("Say when the second card is played.")
OF_THE_SECOND = Phrase("Second card: {title}")
