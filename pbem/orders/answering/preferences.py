"""Answers from preferences: those of the march in progress, then the standing orders."""

from collections.abc import Sequence
from typing import Any

from pbem.orders.answering.wishes import SILENCE, Wish, favourites
from pbem.rules.battle import decisions as battle
from pbem.rules.decisions import Decision, cards, heroes, realm, units
from pbem.rules.standing import Preferences
from pbem.view.commander import Source

Layers = Sequence[tuple[Preferences, Source]]

LISTS: dict[type, str] = {
    battle.DrawFirst: "draw_first",
    battle.TakeRout: "rout_first",
    battle.TakeDamage: "lose_first",
    battle.TakeBlow: "lose_first",
    battle.PayTribute: "lose_first",
    battle.PickTarget: "target_first",
    battle.FinishOff: "target_first",
    units.StayBehind: "stay_first",
    units.Starve: "starve_first",
    units.Crowd: "starve_first",
    units.SendBack: "rout_first",
    units.Retreat: "retreat_to",
    units.Desert: "starve_first",
    units.Scatter: "rout_first",
    battle.Regroup: "regroup_first",
    heroes.HeroRetreat: "retreat_to",
    heroes.Train: "train_first",
    heroes.Wield: "wield_first",
    heroes.TradeReward: "trade_first",
    cards.DiscardTactic: "discard_first",
    cards.BreakTie: "favour",
    realm.TakeAutumn: "autumn",
    realm.DiscardDecoy: "discard_decoys",
    realm.HideReal: "hide_real",
    realm.HideDecoy: "hide_decoy",
    realm.HideToken: "hide_in",
}
POLICIES: dict[type, str] = {
    battle.Sacrifice: "sacrifice",
    battle.FinishOff: "finish_off",
    battle.UseDefences: "defences",
    heroes.TradeRewards: "trade_rewards",
}


def preferred(decision: Decision[Any], layers: Layers) -> Wish:
    allowed = _by_policy(decision, layers)
    key = LISTS.get(type(decision))
    if key == "starve_first" and not any(layer.starve_first for layer, _ in layers):
        key = "lose_first"
    for layer, source in layers if key else ():
        ranking = getattr(layer, str(key), None) or ()
        if best := favourites(
            allowed.options or decision.options,
            [ranking] if isinstance(ranking, str) else ranking,
            lambda option: decision.words(option) or ["none"],
        ):
            return Wish(best, str(key), source)
    return allowed


def _by_policy(decision: Decision[Any], layers: Layers) -> Wish:
    """ "always" leaves the options that do the thing, and "never" the one that does not."""
    if key := POLICIES.get(type(decision)):
        for layer, source in layers:
            if (policy := getattr(layer, key, None)) == "default":
                break
            if policy:
                wanted = policy == "always"
                return Wish([o for o in decision.options if bool(o) == wanted], key, source)
    return SILENCE
