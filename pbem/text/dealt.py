"""The wording around the cards that a report deals out, and around players' messages."""

from pbem.text.catalogue import Phrase, Plural, Term

THIS_SEASON = Phrase("This {season}")
THAT_IS = Term("whom an event will affect", "That is {players}.")

OBJECTIVE = Term("kind of card", "Objective")
SO_FAR = Phrase("So far: {progress}.")
QUEST = Term("kind of card", "Quest")
TACTICS = Plural("Tactics card", "{number} tactics cards")
REWARD = Phrase("{hero}'s reward")
OTHER_HERO = Phrase("The hero you may take instead")
HERO_FIGURES = Phrase("Strength {strength}, agility {agility}, wisdom {wisdom}, health {health}.")

MESSAGE = Phrase("From {sender} to {readers}")
EVERYONE = Term("a message's readers", "everyone")
