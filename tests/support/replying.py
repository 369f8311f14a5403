"""One player's side of a game by mail, and three sets of orders for her."""

import json
import re

from pbem.campaign.inbox.seat import Seat
from pbem.campaign.storage.folder import Folder
from tests.support.driving import done
from tests.support.post import configure, fetch, mail, outbox, text_of

OLD = 'card = "mobilize"\n\n[[march]]\nto = "1A"\nfrom.HA = { knight = 1 }\n'
NEW = 'card = "mobilize"\n\n[[march]]\nto = "1A"\nfrom.HA = { footman = 2 }\n'
NEWEST = 'card = "conquer"\n\n[[march]]\nto = "1B"\nfrom.HA = { footman = 3 }\n'
REMARK = "Did my second mail arrive?\n\n"


def _is_passed_on(message):
    """Words with no orders go to the moderator, and nothing of the orders or the key with them."""
    is_passed_on = message["To"].startswith("mod")
    assert not (is_passed_on and re.search(r"(?m)^>.*(card|key|footman) *=", text_of(message)))
    return is_passed_on


class Post:
    """Ann's side of a game by mail. `report` is the text of the mail that she was sent."""

    def __init__(self, game):
        self.game = configure(game)
        done("mail", "send", game.path)
        self.sent = [each for each in outbox(game) if each["To"].startswith("ann")][-1]
        self.report, view = text_of(self.sent), game.view("ann")
        self.heading = f'turn = {view["next_turn"]}\nkey = "{view["key"]}"\n'

    def send(self, text, **options):
        """Returns the receipt's text."""
        fetch(self.game, text if isinstance(text, bytes) else mail(text, **options))
        (self.receipt,) = [each for each in outbox(self.game) if not _is_passed_on(each)]
        return text_of(self.receipt)

    @property
    def marchers(self):
        check = done("check", self.game.inbox / "ann.toml", "--game", self.game.path, "--json")
        return [step["units"] for step in json.loads(check)["steps"] if "units" in step]

    @property
    def seat(self):
        save = (folder := Folder(self.game.path)).save()
        return Seat(folder, save, folder.settings(save), "ann")
