"""What autumn's orders leave to starve."""

from pbem.forecast.oversights import Oversights
from pbem.forecast.rehearsal import Branch
from pbem.forecast.step import Step
from pbem.reading.problems import problem
from pbem.rules.economy import unfed
from pbem.rules.events import facts
from pbem.rules.events.orders import MarchTried
from pbem.rules.events.war import BattleBegan
from pbem.text import cautions
from pbem.view.view import View


def hunger_steps(view: View, branches: list[Branch], oversights: Oversights) -> list[Step]:
    """Only what starves on every branch, and not after a battle, whose losses are chance.

    It warns if more would starve than if nobody moved.
    """
    if view.season != "autumn" or any(branch.after.winner for branch in branches):
        return []
    endings = [branch.after for branch in branches]
    food = max(after.me.dials["food"] for after in endings)
    realms = [after.realm(view.viewer) for after in endings]
    fought = {began.area for after in endings for began in facts(after.events, BattleBegan)}
    held = (c for c in realms[0] if c not in fought and all(c in realm for realm in realms))
    smallest = {c: min((realm[c] for realm in realms), key=lambda area: area.size) for c in held}
    losses = unfed(smallest, food)
    marched_on = {march.to for march in facts(endings[0].events, MarchTried)} & losses.keys()
    unmoved = sum(unfed(view.realm(view.viewer), food).values())
    if marched_on and sum(losses.values()) > unmoved:
        oversights.warn(["card"], problem("marches-into-hunger", areas=sorted(marched_on)))
    return [Step(cautions.hunger_next(food, losses))] if losses else []
