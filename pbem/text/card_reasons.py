"""Why an event or a tactics card did not go as ordered. `reasons` has the rest, and tells all."""

from typing import NamedTuple

from pbem.text.catalogue import Phrase


class Reason(NamedTuple):
    past: Phrase
    present: Phrase | None = None
    """None if it reads the same in a forecast, or never stands in one."""
    rules: tuple[str, ...] = ()


CARD_REASONS = {
    # Why a key under [event] was not used.
    "no-event": Reason(
        Phrase("there was no event this season"), Phrase("there is no event this season")
    ),
    "no-bid": Reason(
        Phrase("this season's card called for no bid"),
        Phrase("this season's card calls for no bid"),
    ),
    "no-tie": Reason(
        Phrase("the highest bid was not tied ({rules})"),
        Phrase("the highest bid is not tied ({rules})"),
        rules=("Y10",),
    ),
    "not-the-judge": Reason(
        Phrase("you did not hold the title that decides ties ({rules})"),
        Phrase("you do not hold the title that decides ties ({rules})"),
        rules=("K3",),
    ),
    "not-tied": Reason(
        Phrase("nobody that you named was in the tie ({rules})"),
        Phrase("nobody that you named is in the tie ({rules})"),
        rules=("Y10",),
    ),
    "no-choices": Reason(
        Phrase("this season's card had no options to choose between"),
        Phrase("this season's card has no options to choose between"),
    ),
    "outbid": Reason(
        Phrase("you did not win the bid ({rules})"),
        Phrase("you do not win the bid ({rules})"),
        rules=("Y10",),
    ),
    "not-affected": Reason(
        Phrase("this season's card did not fall on you"),
        Phrase("this season's card does not fall on you"),
    ),
    "takes-no-at": Reason(
        Phrase("nothing that the event did for you needed an area"),
        Phrase("nothing that the event does for you needs an area"),
    ),
    "takes-no-against": Reason(
        Phrase("nothing that the event did for you needed a rival"),
        Phrase("nothing that the event does for you needs a rival"),
    ),
    "takes-no-hero": Reason(
        Phrase("nothing that the event did for you needed a hero"),
        Phrase("nothing that the event does for you needs a hero"),
    ),
    "takes-no-resource": Reason(
        Phrase("the event left you no dial to pick"), Phrase("the event leaves you no dial to pick")
    ),
    # Why a tactics card was kept.
    "with-other-card": Reason(Phrase("you ordered it only with another order card")),
    "not-against-those": Reason(
        Phrase("it had no target among the rivals that you named"),
        Phrase("it has no target among the rivals that you named"),
    ),
    "drawn-this-season": Reason(
        Phrase("a card cannot be played in the season in which it was drawn ({rules})"),
        rules=("K2",),
    ),
    "no-walls-to-breach": Reason(
        Phrase("there was no stronghold with strength to lose, so you keep it ({rules})"),
        Phrase("there is no stronghold with strength to lose, so you keep it ({rules})"),
        rules=("K2",),
    ),
    "walls-not-reached": Reason(
        Phrase("your march on the stronghold did not happen, so you keep it ({rules})"),
        Phrase("your march on the stronghold does not happen, so you keep it ({rules})"),
        rules=("K2",),
    ),
    "nobody-to-stand-up": Reason(
        Phrase("you had no routed unit in the battle, so you keep it ({rules})"),
        Phrase("you have no routed unit in the battle, so you keep it ({rules})"),
        rules=("K2",),
    ),
    # Why an effect had no target at all. Any player may be told these.
    "no-unseen-token": Reason(
        Phrase("there was no unseen rune token"), Phrase("there is no unseen rune token")
    ),
    "no-stronghold-near": Reason(
        Phrase("no rival's intact stronghold was within reach"),
        Phrase("no rival's intact stronghold is within reach"),
    ),
    "no-units-near": Reason(
        Phrase("no rival's or wild units stood within reach"),
        Phrase("no rival's or wild units stand within reach"),
    ),
    "no-token-out": Reason(
        Phrase("there was no activation token to take back"),
        Phrase("there is no activation token to take back"),
    ),
    "no-area-with-room": Reason(
        Phrase("every area of the realm was full ({rules})"),
        Phrase("every area of the realm is full ({rules})"),
        rules=("A4",),
    ),
    "no-army": Reason(
        Phrase("there was no army to lose units from"),
        Phrase("there is no army to lose units from"),
    ),
    "none-damaged": Reason(
        Phrase("no stronghold of the realm was damaged"),
        Phrase("no stronghold of the realm is damaged"),
    ),
    "none-intact": Reason(
        Phrase("no stronghold of the realm was intact"),
        Phrase("no stronghold of the realm is intact"),
    ),
    "none-routed": Reason(
        Phrase("no unit of the realm was routed"), Phrase("no unit of the realm is routed")
    ),
    "no-rival": Reason(Phrase("no rival was left"), Phrase("no rival is left")),
    "no-hero": Reason(
        Phrase("there was no hero to receive it"), Phrase("there is no hero to receive it")
    ),
    "not-where-hero-is": Reason(
        Phrase("it could not be done in the hero's area"),
        Phrase("it cannot be done in the hero's area"),
    ),
    # Why it could not be aimed at the target that was named.
    "not-a-rival": Reason(Phrase("that was no rival in play"), Phrase("that is no rival in play")),
    "not-largest-army": Reason(
        Phrase("that was not your largest army"), Phrase("that is not your largest army")
    ),
    "damaged-already": Reason(
        Phrase("the stronghold was damaged already"), Phrase("the stronghold is damaged already")
    ),
    "nobody-routed-there": Reason(
        Phrase("no unit there was routed"), Phrase("no unit there is routed")
    ),
    "seen-already": Reason(
        Phrase("the token there was in your sight, or looked at already ({rules})"),
        Phrase("the token there is in your sight, or looked at already ({rules})"),
        rules=("A6",),
    ),
    "no-token-there": Reason(
        Phrase("there was no rune token there"), Phrase("there is no rune token there")
    ),
    "not-activated": Reason(
        Phrase("your activation token was not there"), Phrase("your activation token is not there")
    ),
    "your-own": Reason(Phrase("that area was your own"), Phrase("that area is your own")),
    "not-near": Reason(
        Phrase("it did not border your realm, and you had no hero there"),
        Phrase("it does not border your realm, and you have no hero there"),
    ),
    "nobody-standing-there": Reason(
        Phrase("no unit was standing there"), Phrase("no unit is standing there")
    ),
    "no-intact-stronghold": Reason(
        Phrase("there was no intact stronghold there"),
        Phrase("there is no intact stronghold there"),
    ),
}
