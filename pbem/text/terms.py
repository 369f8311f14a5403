"""The game's closed lists of words, by kind and id."""

from pbem.text.catalogue import Term

TERMS = {
    "order card": {
        "strategize": Term("order card", "Strategize"),
        "mobilize": Term("order card", "Mobilize"),
        "conquer": Term("order card", "Conquer"),
        "harvest": Term("order card", "Harvest"),
        "recruit": Term("order card", "Recruit"),
        "rally-support": Term("order card", "Rally Support"),
        "acquire-power": Term("order card", "Acquire Power"),
        "fortify": Term("order card", "Fortify"),
    },
    "season": {
        "spring": Term("season", "spring"),
        "summer": Term("season", "summer"),
        "autumn": Term("season", "autumn"),
        "winter": Term("season", "winter"),
    },
    "resource": {
        "food": Term("resource", "food"),
        "wood": Term("resource", "wood"),
        "ore": Term("resource", "ore"),
    },
    "attribute": {
        "strength": Term("hero's attribute", "strength"),
        "agility": Term("hero's attribute", "agility"),
        "wisdom": Term("hero's attribute", "wisdom"),
    },
    "shape": {
        "triangle": Term("shape", "triangle"),
        "circle": Term("shape", "circle"),
        "rectangle": Term("shape", "rectangle"),
        "hexagon": Term("shape", "hexagon"),
    },
    "shapes": {
        "triangle": Term("shape", "triangles"),
        "circle": Term("shape", "circles"),
        "rectangle": Term("shape", "rectangles"),
        "hexagon": Term("shape", "hexagons"),
    },
    "destiny": {
        "red": Term("destiny", "red"),
        "grey": Term("destiny", "grey"),
        "gold": Term("destiny", "gold"),
    },
    "alignment": {
        "good": Term("alignment", "good"),
        "evil": Term("alignment", "evil"),
        "neutral": Term("alignment", "neutral"),
    },
    "border": {"mountain": Term("border", "mountain"), "water": Term("border", "water")},
    "stronghold": {
        "intact": Term("stronghold", "intact"),
        "damaged": Term("stronghold", "damaged"),
    },
    "rune": {
        "real": Term("rune token", "real"),
        "decoy": Term("rune token", "decoy"),
        "hidden": Term("rune token", "hidden"),
    },
    "development": {
        "resources": Term("development", "resources"),
        "diplomat": Term("development", "diplomat"),
        "training-ground": Term("development", "training ground"),
        "defences": Term("development", "defences"),
    },
    "offer": {
        "units": Term("thing to gain", "units"),
        "tactics": Term("thing to gain", "tactics"),
        "influence": Term("thing to gain", "influence"),
        "quests": Term("thing to gain", "quests"),
    },
    "task": {
        "move": Term("hero's task", "move"),
        "heal": Term("hero's task", "heal"),
        "train": Term("hero's task", "train"),
        "rest": Term("hero's task", "rest"),
    },
    "venture": {"quest": Term("venture", "quest"), "duel": Term("venture", "duel")},
    "state": {
        "routed": Term("state of a unit", "routed"),
        "wounded": Term("state of a unit", "wounded"),
    },
    "ability": {"ability": Term("hero's own power", "ability")},
    "flag": {"True": Term("answer", "yes"), "False": Term("answer", "no")},
}


def term(kind: str, word: str) -> str:
    return TERMS[kind][word]() if word else ""
