"""The game on one screen, for a player's first report."""

from pbem.rules.marching import FAST_PACE, PACE
from pbem.rules.position import Rules
from pbem.text.catalogue import say


def primer(rules: Rules) -> list[str]:
    return [
        say(
            "How to play: each season you send one of your order cards. Lower numbers go first, "
            "and played cards come back in spring."
        ),
        say(
            "A card has supremacy, and does more, if its number is higher than all that you have "
            "played this year. So start low."
        ),
        say(
            "Mobilize and Conquer march units up to {pace} steps, or {fast} if they are fast, but "
            "not over mountains or water, nor through other armies.",
            pace=PACE,
            fast=FAST_PACE,
        ),
        say(
            "A march puts your activation token where it ends. That pins your units there until "
            "spring, and you cannot march there again."
        ),
        say(
            "In winter each area feeds as many units as your food dial shows, and the rest "
            "starve. Harvest sets the dials to what your areas yield."
        ),
        say(
            "You win at once with {goal} real runes in your areas. More come from your secret "
            "objective, winter's bids, shards that heroes win on quests, the Champion's trade of "
            "rewards, and taking a rival's. Each comes with a decoy, which rivals cannot tell "
            "from it.",
            goal=rules.runes_to_win,
        ),
    ]
