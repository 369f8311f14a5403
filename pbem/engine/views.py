"""The only gate from the truth to a viewer. It adds what may be known, and never deletes."""

from collections.abc import Iterable

from pbem.reading.tables import copied, counter
from pbem.rules.events import Event
from pbem.rules.position import Area, Hero, Piles, Player, Position
from pbem.view.view import MODERATOR, AreaView, HeroView, PlayerView, View


def view_of(
    truth: Position, viewer: str, events: Iterable[Event] = (), in_hindsight: bool = False
) -> View:
    """`in_hindsight` is for a game that is over: it shows what was secret only until then."""
    unveiled = viewer == MODERATOR or bool(truth.winner) or in_hindsight
    in_sight = set(truth.in_sight(viewer))
    return View(
        viewer=viewer,
        next_turn=truth.next_turn,
        winner=truth.winner,
        season_card=truth.season_card,
        setup_open=truth.setup_open,
        rules=truth.rules,
        players={
            name: _player(player, unveiled or name == viewer)
            for name, player in truth.players.items()
        },
        areas={
            code: _area(area, unveiled or code in in_sight, unveiled)
            for code, area in truth.areas.items()
        },
        heroes={
            name: _hero(hero, unveiled or hero.owner == viewer)
            for name, hero in truth.heroes.items()
        },
        decks=copied(truth.decks) if viewer == MODERATOR else Piles(),
        discards=copied(truth.discards),
        pack=truth.pack,
        events=[event for event in events if _hears(viewer, event, in_hindsight)],
    )


def _hears(viewer: str, event: Event, in_hindsight: bool) -> bool:
    if in_hindsight and not event.is_secret_for_good:
        return True
    return viewer == MODERATOR or viewer in event.audience or event.is_public


def _player(player: Player, knows_secrets: bool) -> PlayerView:
    seen = PlayerView(
        faction=player.faction,
        influence=player.influence,
        dials=counter(player.dials),
        played=list(player.played),
        out=player.out,
        titles=dict(player.titles),
        deeds=counter(player.deeds),
        boons=dict(player.boons),
        fulfilled=player.fulfilled,
        tactics_count=len(player.tactics),
        quests_count=len(player.quests),
    )
    if knows_secrets:
        seen.tactics, seen.quests = list(player.tactics), list(player.quests)
        seen.objective, seen.other_hero = player.objective, player.other_hero
        seen.standing, seen.seen = player.standing, dict(player.seen)
    return seen


def _hero(hero: Hero, knows_secrets: bool) -> HeroView:
    return HeroView(
        owner=hero.owner,
        area=hero.area,
        damage=hero.damage,
        routed=hero.routed,
        trained=counter(hero.trained),
        shown=list(hero.shown),
        rewards=list(hero.rewards) if knows_secrets else [],
        rewards_count=len(hero.rewards),
    )


def _area(area: Area, sees_rune: bool, sees_rewards: bool) -> AreaView:
    return AreaView(  # by position, since keywords would double the time of a view
        area.hex,
        area.name,
        area.yields,
        area.borders,
        area.city,
        area.home,
        area.owner,
        counter(area.units),
        counter(area.routed),
        area.stronghold,
        area.development,
        area.rune if sees_rune or not area.rune else "hidden",
        [*area.rewards] if sees_rewards else [],
        [*area.activated],
        len(area.rewards),
    )
