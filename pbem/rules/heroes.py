"""What a hero can do, and where it can go (chapter H)."""

from typing import NamedTuple

from pbem.pack.cards import Power
from pbem.pack.effects import Effect
from pbem.pack.terms import ATTRIBUTES, Attribute, Border
from pbem.rules.economy import first_bar
from pbem.rules.position import MOST_TRAINING, Position

STEPS = 2
TRAINING_POINTS = 2
DUEL_ROUNDS = 4


class Trait(NamedTuple):
    """`reward` is where the effect comes from; it is empty for the hero's own ability."""

    reward: str
    effect: Effect


def powers(position: Position, name: str, when: str) -> list[tuple[str, Power]]:
    """The hero's ability and rewards that work at this moment; what is no secret comes first."""
    hero, pack = position.heroes[name], position.pack
    found = []
    for reward in ("", *hero.shown, *hero.rewards):
        power: Power = pack.rewards[reward] if reward else pack.heroes[name]
        if power.when == when and power.effects:
            found.append((reward, power))
    return found


def traits(position: Position, name: str, *verbs: str) -> list[Trait]:
    lasting = powers(position, name, "always")
    return [Trait(reward, e) for reward, power in lasting for e in power.effects if e.do in verbs]


def attribute(position: Position, name: str, which: Attribute) -> int:
    printed: int = getattr(position.pack.heroes[name], which)
    return printed + position.heroes[name].trained[which]


def aids_to_test(position: Position, name: str, which: Attribute) -> list[Trait]:
    aids = traits(position, name, "talent", "luck")
    return [aid for aid in aids if aid.effect.attribute in (None, which)]


def cards_for_test(position: Position, name: str, which: Attribute) -> int:
    """How many fate cards the hero draws for a quest (H4)."""
    aid = sum(aid.effect.amount for aid in aids_to_test(position, name, which))
    return (
        attribute(position, name, which) + aid + position.boon(position.heroes[name].owner, "luck")
    )


def tasks(position: Position, name: str) -> list[str]:
    """What the hero may do in summer (H2, H3)."""
    hero = position.heroes[name]
    allowed = {
        "move": not hero.routed,
        "heal": position.areas[hero.area].owner == hero.owner,
        "train": bool(trainable(position, name)),
        "rest": True,
    }
    return [task for task in allowed if allowed[task]]


def trainable(position: Position, name: str) -> list[Attribute]:
    return [which for which in ATTRIBUTES if position.heroes[name].trained[which] < MOST_TRAINING]


def training_points(position: Position, name: str) -> int:
    return TRAINING_POINTS + sum(trait.effect.amount for trait in traits(position, name, "study"))


def roam(position: Position, name: str, aids: list[Trait], steps: int | None = None) -> list[str]:
    """Where the hero can go with these aids, its own area included. Only borders hold it (H1)."""
    hero = position.heroes[name]
    crosses: list[Border] = ["water"] if position.season == "winter" else []
    if any(effect.do == "climb" for _, effect in aids):
        crosses = ["mountain", "water"]
    if steps is None:
        strides = sum(effect.amount for _, effect in aids if effect.do == "stride")
        steps = STEPS + strides + position.boon(hero.owner, "stride")
    return list(position.board.steps(hero.area, crosses, steps))


def hero_reach(position: Position, name: str, steps: int | None = None) -> list[str]:
    return roam(position, name, traits(position, name, "stride", "climb"), steps)


def bar_to_step(position: Position, player: str, name: str, to: str) -> str:
    """Why a hero cannot take a step of Strategize (O1)."""
    if name not in position.company(player):
        return "not-your-hero"
    hero = position.heroes[name]
    return first_bar(
        {
            "hero-routed": hero.routed,
            "already-there": hero.area == to,
            "out-of-reach": to not in hero_reach(position, name, steps=1),
            "occupied": not position.areas[to].welcomes(player),
        }
    )


def ventures(position: Position, name: str, code: str) -> list[tuple[str, str]]:
    """The quests and duels that the hero could try in an area."""
    player = position.heroes[name].owner
    quests = [q for q in position.players[player].quests if position.pack.quests[q].area == code]
    foes = [
        foe for foe, hero in position.heroes.items() if hero.area == code and hero.owner != player
    ]
    return [("quest", quest) for quest in quests] + [("duel", foe) for foe in foes]
