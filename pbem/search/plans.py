"""The order cards, each with the few sets of orders that are worth playing out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from pbem.advice.foresight import blessed
from pbem.advice.hiding_places import exposure
from pbem.bots.general import errands
from pbem.bots.general.attacks import Attack
from pbem.bots.general.command import Staff
from pbem.bots.steps import strategize
from pbem.orders.writing import WHY, Table, bare
from pbem.pack.terms import RESOURCES
from pbem.rules import economy
from pbem.rules.aims import bar_to_playing
from pbem.rules.marching import Parties, together
from pbem.rules.order_cards import Card, has_supremacy
from pbem.search.attacks import Bold, Informed, Raiders
from pbem.search.tactics import OPENS_WAYS, battle_tactics
from pbem.text import bot_reasons as reasons

_SAFE = 0.9
"""A battle with wild units that needs no card."""
_CARD_WORTH = 3


class Plan(NamedTuple):
    table: Table
    is_gamble: bool = False
    """A battle or a parley decides what comes of it."""


class Planner:
    """`breadth` is how many attacks of each kind it tries."""

    def __init__(self, survey: Informed, hand: Sequence[Card], breadth: int) -> None:
        self.survey, self.view, self.me = survey, survey.view, survey.me
        self.hand, self.breadth, self.staff = hand, breadth, Staff(survey)
        self.careful, self.bold = Raiders(survey), Raiders(Bold(survey))
        self.cards = {
            name: {effect.do for effect in self.view.pack.tactics[name].effects}
            for name in self.view.me.tactics
        }
        self.safest = sorted(survey.realm, key=lambda code: exposure(self.view, self.me, code))

    def plans(self) -> list[Plan]:
        """The first is a quiet one, if there is any. Each has the cards for battle."""
        found = [*self._quiet(), *self._marching()] or [Plan({"card": self.hand[0]})]
        distinct = {repr(bare(plan.table)): plan for plan in reversed(found)}
        return [self._completed(plan) for plan in reversed(distinct.values())]

    def _is_supreme(self, card: Card) -> bool:
        return has_supremacy(card, self.view.me.played)

    def _quiet(self) -> Iterator[Plan]:
        ways = {
            "strategize": self._strategize,
            "harvest": self._harvest,
            "recruit": self._recruit,
            "rally-support": self._rally_support,
            "acquire-power": self._acquire_power,
            "fortify": self._fortify,
        }
        usurper = next((name for name, verbs in self.cards.items() if "supremacy" in verbs), "")
        for card in filter(ways.__contains__, self.hand):
            supreme = self._is_supreme(card)
            for why, tables in ways[card](supreme):
                yield Plan({WHY: why, "card": card, **tables})
            if usurper and not supreme and card not in ("fortify", "strategize"):
                scheme = self.staff.schemes()[card](True)
                tactic = [{"card": usurper}]
                yield Plan({WHY: scheme.why, "card": card, **scheme.tables, "tactic": tactic})

    def _strategize(self, supreme: bool) -> Iterator[tuple[str, Table]]:
        scheme, heroes = self.staff.strategize(supreme), errands.hero_steps(self.survey)
        yield scheme.why, scheme.tables
        yield scheme.why, {"march": strategize(self.survey).tables["march"] + heroes}
        rivals = [c for c, a in self.view.areas.items() if a.rune and c not in self.survey.realm]
        if self.survey.realm and (prizes := list(filter(self.survey.rune, rivals))):
            steps = self.view.board.distances(max(prizes, key=self.survey.appeal))
            massing = strategize(self.survey, lambda code: 30 * max(0, 8 - max(steps[code], 1)))
            yield reasons.MASSING(), {"march": massing.tables["march"] + heroes}

    def _harvest(self, supreme: bool) -> Iterator[tuple[str, Table]]:
        view, survey = self.view, self.survey
        sites = [c for c in view.strongholds(self.me) if not view.areas[c].development]
        if not (supreme and sites and survey.yields >= economy.DEVELOP_COST):
            yield reasons.HARVEST(), {}
            return
        safe, exposed = min(sites, key=survey.exposure), max(sites, key=survey.exposure)
        yield reasons.HARVEST(), {"harvest": {"develop": "diplomat", "at": safe}}
        if survey.rune(exposed) and survey.exposure(exposed) >= -2:
            yield reasons.HARVEST(), {"harvest": {"develop": "defences", "at": exposed}}

    def _recruit(self, supreme: bool) -> Iterator[tuple[str, Table]]:
        view, survey = self.view, self.survey
        if not (sites := view.strongholds(self.me)):
            return
        best = self.staff.recruit(supreme).tables["recruit"]
        yield reasons.RECRUIT(), {"recruit": best}
        threatened = [code for code in sites if survey.rune(code) and survey.exposure(code) >= 0]
        if threatened and sites[1:]:
            guarded = best | {"at": sorted(threatened, key=survey.exposure, reverse=True)}
            yield reasons.GUARDS(), {"recruit": guarded}
        if view.season in ("summer", "autumn"):  # fewer mouths may be worth more
            fewest = min(
                combinations(RESOURCES, 1 + supreme),
                key=lambda dials: (
                    economy.levy(view, self.me, dials).total()
                    / (
                        1
                        + sum(
                            survey.worth[u] for u in economy.levy(view, self.me, dials).elements()
                        )
                    )
                ),
            )
            yield reasons.RECRUIT(), {"recruit": {"dials": [*fewest]}}

    def _rally_support(self, supreme: bool) -> Iterator[tuple[str, Table]]:
        view, take = self.view, self.staff.rally_support(False).tables["rally-support"]["take"]
        may_hire = supreme and not economy.bar_to_hiring(view, self.me)
        takings = [take, dict.fromkeys(take, "influence")]
        if take and len(view.me.quests) <= min(2, len(view.company(self.me))):
            takings.append(take | {next(iter(take)): "quests"})
        hiring = {WHY: reasons.HIRE(), "hire": 1} if may_hire and self.survey.turns_left > 3 else {}
        for taking in takings if take or hiring else ():
            yield reasons.RALLY_SUPPORT(), {"rally-support": {"take": taking, **hiring}}

    def _acquire_power(self, supreme: bool) -> Iterator[tuple[str, Table]]:
        view = self.view
        purse = view.me.influence + economy.spaces(view, self.me)["influence"]
        yield reasons.ACQUIRE_POWER(), {}
        for title in view.pack.titles if supreme else ():
            if title not in view.me.titles and economy.price(view, title) < purse:
                yield (
                    reasons.ACQUIRE_POWER(),
                    {"acquire-power": {WHY: reasons.TITLE(), "title": title}},
                )

    def _fortify(self, supreme: bool) -> Iterator[tuple[str, Table]]:
        view, survey, scheme = self.view, self.survey, self.staff.fortify(supreme)
        table = scheme.tables["fortify"]
        has_work = table.keys() & {"build", "repair"}
        why_at_all = scheme.why if has_work else reasons.NOTHING_BETTER()
        yield why_at_all, scheme.tables
        real = [code for code in self.safest if survey.rune(code)]
        others = [code for code in self.safest if code not in real]
        if real and others and self.safest.index(others[0]) < self.safest.index(real[-1]):
            why = reasons.RUNE_IN_DANGER(area=real[-1])
            swap = {WHY: why if has_work else "", "runes": [real[-1], others[0]], "swap": True}
            yield scheme.why if has_work else why, {"fortify": table | swap}
        sites = [c for c in self.safest if not economy.bar_to_building(view, self.me, c)]
        if sites and view.areas[sites[-1]].size:
            yield scheme.why, {"fortify": table | {"build": sites[-1]}}

    def _marching(self) -> Iterator[Plan]:
        if not (cards := [card for card in ("mobilize", "conquer") if card in self.hand]):
            return
        conquering = "conquer" in cards and self._is_supreme("conquer")
        careful = self.careful.guesses(conquering)[: self.breadth + 1]
        bold = self.bold.guesses(conquering)[: self.breadth]
        raids = self.bold.all_out(conquering)[: self.breadth]
        fights = [a._replace(parley=0) for a in careful[:2] if a.parley and a.chance > 0.6]
        for attack in (*careful, *fights, *self._fed([*careful[:1], *raids[:1]])):
            yield from self._led_by(attack, self.careful, attack in careful[:1])
        for attack in (*bold, *raids, *self.bold.reliefs()):
            yield from self._led_by(attack, self.bold, attack in raids)
        for name, verbs in self.cards.items():
            if verbs & OPENS_WAYS and not bar_to_playing(self.view, self.me, name):
                yield from self._opened_by(name, conquering)

    def _fed(self, attacks: list[Attack]) -> Iterator[Attack]:
        """Each with only the best units that can be fed there, since they stay until spring."""
        view, food = self.view, self.view.me.dials["food"]
        for attack in attacks if view.season != "winter" else ():
            pieces = [(u, code) for code, party in attack.parties.items() for u in party.elements()]
            pieces.sort(key=lambda piece: (view.is_neutral(piece[0]), -self.survey.worth[piece[0]]))
            if len(pieces) > food >= view.areas[attack.to].units.total():
                parties: Parties = {}
                for unit, code in pieces[: max(food, 1)]:
                    parties.setdefault(code, Counter())[unit] += 1
                yield attack._replace(parties=parties, chance=attack.chance * food / len(pieces))

    def _opened_by(self, card: str, conquering: bool) -> Iterator[Plan]:
        """The best attack that only this tactics card makes possible."""
        survey = Bold(self.survey)
        survey.view = blessed(self.view, self.me, self.view.pack.tactics[card].effects)
        room, before = Raiders(survey), self.bold.within_reach
        attacks = [*room.all_out(conquering), *room.guesses(conquering)[:2]]
        wider = [a for a in attacks if len(room.within_reach[a.to]) > len(before.get(a.to, ()))]
        for attack in wider[:1]:
            for table, is_gamble in self._led_by(attack, room, False):
                yield Plan(table | {"tactic": [{"card": card}, *table["tactic"]]}, is_gamble)

    def _led_by(self, attack: Attack, room: Raiders, by_either: bool) -> Iterator[Plan]:
        area = self.view.areas[attack.to]
        is_gamble = not area.welcomes(self.me)
        cards = [card for card in ("mobilize", "conquer") if card in self.hand]
        if is_gamble and area.stronghold and self._is_supreme("conquer"):
            cards.reverse()
        for card in cards[: 1 + (by_either and self.breadth > 1)]:
            marches = [attack]
            if card == "mobilize" and self._is_supreme("mobilize"):
                marches += [a for a in room.guesses(False, attack)[:1] if a.value > 0]
            orders = [self._order(each) for each in marches]
            if not marches[1:] and (spare := self._fallback(attack)):
                orders.append(self._order(spare) | {"fallback": True})
            why = reasons.MOBILIZE() if card == "mobilize" else reasons.CONQUER()
            table: Table = {WHY: why, "card": card, "march": orders, "tactic": self._for(marches)}
            yield Plan(table, is_gamble or any(each.parley for each in marches))

    def _fallback(self, attack: Attack) -> Attack | None:
        return next((a for a in self.staff.attacks if a.to != attack.to and a.chance > 0.8), None)

    def _order(self, attack: Attack) -> Table:
        order = attack.order(self.survey)
        if attack.to in self.survey.realm:
            return {WHY: reasons.GUARDS(), "to": attack.to, "from": attack.parties}
        # An earlier card may have routed or pinned some of them.
        if not self.view.areas[attack.to].welcomes(self.me):
            order["if"]["arriving_at_least"] = (2 * together(attack.parties).total() + 2) // 3
        return order

    def _for(self, marches: list[Attack]) -> list[Table]:
        """The tactics cards that these marches call for."""
        first, orders = marches[0], list[Table]()
        is_close = self.view.areas[first.to].is_wild and first.chance < _SAFE
        for name, verbs in self.cards.items():
            if "diplomacy" in verbs and any(march.parley for march in marches):
                orders.append({"card": name})
            elif is_close and self.view.pack.tactics[name].when in ("attack", "battle"):
                is_close = len(self.view.me.tactics) > _CARD_WORTH + len(orders)
                orders.append({"card": name, "at": [first.to]})
        return orders

    def _completed(self, plan: Plan) -> Plan:
        table = plan.table
        origins = {code for march in table.get("march", ()) for code in march.get("from", ())}
        tactics = [*table.get("tactic", ()), *battle_tactics(self.survey)]
        more = {"tactic": tactics, "this-season": self.hiding(origins)}
        return plan._replace(table=table | more)

    def hiding(self, left: set[str]) -> Table:
        """A new rune goes to the safest area that the player is sure to hold."""
        areas = self.survey.realm
        sure = [
            code
            for code in self.safest
            if areas[code].rune != "real"
            and (code not in left or areas[code].home == self.me or areas[code].stronghold)
        ]
        decoys = [code for code in sure[:1] if areas[code].rune]
        return {"hide_real": sure, **({"discard_decoys": decoys} if decoys else {})} if sure else {}
