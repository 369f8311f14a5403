"""What `pbem check` and a receipt say around an order file's problems and forecast."""

from pbem.text.catalogue import Phrase

WHICH_REPORT = Phrase("Give either --report report.json or --game GAME.")
WHOSE = Phrase("{player}'s orders for turn {turn}")
VALID = Phrase("{orders} are valid. If nobody interferes:")
VALID_CHOICE = Phrase("This answer to the set-up is valid:")
LETTER = Phrase("This has no `card`, so it goes at once, and leaves your orders as they are.")
REJECTED = Phrase("These orders would be rejected.")
RESIGNING = Phrase("You resign. A bot plays from this turn on; only your messages are used.")
MENDED = Phrase("Mended: {repair}")
WARNING = Phrase("Warning: {warning}")
SEND = Phrase("Next: send it to the moderator.")
MEND_OR_SEND = Phrase("A warning does not stop the file. Mend it, or send it to the moderator.")
MORE = Phrase("Mend these first; there are more.")
EXAMPLE = Phrase("Orders like these would work for you now:")
