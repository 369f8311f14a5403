"""The reader's own real runes: each that came or went this season, and where they lie now."""

from collections.abc import Iterable, Iterator

from pbem.advice.rune_tokens import Tokens
from pbem.rules import events
from pbem.rules.events import Fact, campaign, cards, heroes, realm, war
from pbem.text import briefing as wording
from pbem.text.voice import Voice
from pbem.view.view import Pool, View

_SOURCES = (
    cards.EventBegan,
    cards.ObjectiveMet,
    cards.TacticPlayed,
    heroes.PowerUsed,
    heroes.QuestDone,
    heroes.RewardsTraded,
)


def rune_changes(voice: Voice, before: Iterable[Pool]) -> Iterator[str]:
    view, me, tokens = voice.view, voice.me, Tokens(before)
    facts = [event.fact for event in view.news]
    source: Fact | None = None
    start = 0
    for place, fact in enumerate(facts):
        tokens.follow(fact)
        match fact:
            case realm.CardBegan() | realm.SeasonEffect():
                start = place
            case realm.RuneGained(player, codes) if player == me:
                seen = facts[place + 1 : place + 1 + len(codes)]
                real = [code for code in codes if realm.RuneSeen(me, code, "real") in seen]
                is_held = bool(real) and _holder(real[0], facts[place:], view) == me
                yield wording.rune_gained(voice, source, "".join(real), is_held)
            case realm.ControlChanged(code, owner) if owner == me:
                if realm.RuneSeen(me, code, "real") in facts[place + 1 : place + 2]:
                    yield wording.rune_taken(fact, _how(code, facts[start:place]))
            case realm.ControlChanged(code, _, was) if was == me:
                if _was_real(code, tokens, view):
                    yield wording.rune_lost(fact, _how(code, facts[start:place]))
            case realm.ControlChanged(code, owner) if owner and tokens.chance(code) == 1:
                yield wording.RIVAL_TOOK(player=owner, area=code)
        if isinstance(fact, _SOURCES):
            source = fact
    yield from _amended(view, facts)


def _amended(view: View, facts: list[Fact]) -> Iterator[str]:
    old: dict[tuple[str, ...], str] = {}
    public: dict[tuple[str, ...], str] = {}
    for fact in reversed(facts):
        if isinstance(fact, campaign.AmendedInSecret) and fact.player == view.viewer:
            old |= {tuple(path): was for path, was, _ in fact.changes}
        elif isinstance(fact, campaign.Amended):
            public |= {tuple(path): was for path, was, _ in fact.changes}
    old = public | old
    for code, area in view.areas.items():
        owner = old.get(("areas", code, "owner"), area.owner)
        had = (owner, old.get(("areas", code, "rune"), area.rune)) == (view.viewer, "real")
        if had != ((area.owner, area.rune) == (view.viewer, "real")):
            yield (wording.AMENDED_AWAY if had else wording.AMENDED_IN)(area=code)


def _holder(code: str, later: list[Fact], view: View) -> str:
    """Who held the area before these facts."""
    changes = (f.before for f in later if isinstance(f, realm.ControlChanged) and f.area == code)
    return next(changes, view.areas[code].owner)


def _was_real(code: str, tokens: Tokens, view: View) -> bool:
    """No event says where the reader has moved a token, but they remember it."""
    if (chance := tokens.chance(code)) in (0, 1):
        return chance == 1
    return "real" in (view.areas[code].rune, code in view.me.seen and view.me.seen[code].rune)


def _how(code: str, earlier: list[Fact]) -> wording.How:
    for fact in reversed(earlier):
        match fact:
            case war.BattleBegan(area=area) if area == code:
                return "battle"
            case realm.Starved(area=area) if area == code:
                return "hunger"
            case war.Marched(to=to, parties=parties) if code == to or code in parties:
                return "march"
    return ""


def runes_held(view: View, tokens: Tokens, ahead: View) -> Iterator[str]:
    held = [code for code, area in view.realm(view.viewer).items() if area.rune == "real"]
    yield wording.runes_held(held, view.rules.runes_to_win)
    for code, area in view.areas.items():
        if not area.owner and tokens.chance(code) == 1:
            yield wording.rune_outside(code, area.size)
    for fall in events.facts(ahead.events, realm.RuneFell):
        yield wording.rune_to_fall(fall.area, ahead.areas[fall.area].size)
