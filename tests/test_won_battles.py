"""The default pays nothing in a battle already won, so it must be right about which are."""

import random

from pbem.advice import battle_defaults
from pbem.advice.odds import odds_of
from pbem.advice.worst_case import is_won
from pbem.pack.loader import STANDARD, load_pack
from pbem.rules.battle.opening import Host, Matchup


def test_a_battle_that_is_called_won_is_never_lost(monkeypatch):
    pack, chance, called = load_pack(STANDARD), random.Random(1), []

    def noting(battle, side):
        if won := is_won(battle, side):
            called.append((battle, side))
        return won

    monkeypatch.setattr(battle_defaults, "is_won", noting)
    for _ in range(300):
        faction = chance.choice(sorted(pack.factions))
        kinds = sorted(
            name for name, unit in pack.units.items() if unit.side in (faction, "neutral")
        )
        foes = tuple((unit, chance.randint(1, 2)) for unit in chance.sample(kinds, 2))
        hosts = [Host((("berserker", chance.randint(2, 8)),), (), "orcs"), Host(foes, (), faction)]
        chance.shuffle(hosts)
        walls = chance.choice([0, 0, 3, 5])
        odds_of(pack, Matchup(*hosts, walls, walls == 5), 10)
    assert len(called) > 200
    for battle, side in called:
        attacker_won = battle.attacker.strength > battle.defender.strength + battle.walls
        assert attacker_won == (side is battle.attacker)
