"""The preferences that answer a question about a rune, a defence or a retreat."""

from pbem.rules.questions import Question
from pbem.rules.retreat import refuges
from pbem.rules.standing import USES
from pbem.view.view import View


def preferences_at_issue(view: View, question: Question) -> dict[str, list[str]]:
    """Each key that has a choice to make, with the areas or units that it could name, if any."""
    me, realm = view.viewer, view.realm(view.viewer)
    if question.kind == "rune":
        decoys = [code for code, area in realm.items() if area.rune == "decoy"]
        free = [c for c, area in view.areas.items() if area.owner in ("", me) and not area.rune]
        places = sorted([*free, *decoys], key=lambda code: (code not in realm, code in decoys))
        return {
            "discard_decoys": decoys,
            "hide_real": places,
            "hide_decoy": places[1:] + places[:1],
        }
    if not question.attacker:
        return {"retreat_to": question.refuges}
    mine = view.areas[question.area].everyone
    named = {"own-units": sorted(mine), "enemy-units": sorted(question.units)}
    named["areas"] = refuges(view, me, question.area, mine)
    present = {effect.do for unit in mine for effect in view.pack.units[unit].special}
    if view.areas[question.area].development == "defences":
        present.add("spent-defences")
    return {
        key: named.get(use.offers, [])
        for key, use in USES.items()
        if use.topic == "battle" and (len(named.get(use.offers, ())) > 1 or use.needs in present)
    }
