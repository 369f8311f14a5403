"""What must hold in any position, written from the rules and not from the program's checks."""

from collections import Counter

STEPS = {"e": (1, 0), "se": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (0, -1), "ne": (1, -1)}
BACK = {"e": "w", "se": "nw", "sw": "ne", "w": "e", "nw": "se", "ne": "sw"}


def units_in(area):
    return Counter(area.get("units", {})) + Counter(area.get("routed", {}))


def pieces(view):
    return sum(map(units_in, view["areas"].values()), Counter())


def check_position(view):
    """`view` is the moderator's JSON."""
    pack, players = view["pack"], view["players"]
    owners = {player["faction"]: name for name, player in players.items()}
    for code, area in view["areas"].items():
        sides = {pack["units"][unit]["side"] for unit in units_in(area)} - {"neutral"}
        assert len(sides) <= 1, f"A1 in {code}"
        if sides:
            assert area.get("owner") == owners[sides.pop()], f"A1 in {code}"
        elif area.get("stronghold"):
            assert area.get("owner"), f"A1 in {code}"
        else:
            assert area.get("owner") == area.get("home"), f"A2 in {code}"
        assert units_in(area).total() <= 8, f"A4 in {code}"
        assert not ("city" in area and area.get("stronghold")), f"A5 in {code}"
        assert area.get("rune", "real") in ("real", "decoy"), f"A6 in {code}"
    for unit, count in pieces(view).items():
        assert count <= pack["units"][unit]["pieces"], f"A4 for {unit}"
    for name, player in players.items():
        realm = [area for area in view["areas"].values() if area.get("owner") == name]
        assert sum("stronghold" in area for area in realm) <= 4, "S5"
        assert bool(realm) != player.get("out", False), "G4"
        assert player.get("influence", 0) >= 0
        assert all(0 <= level <= 8 for level in player.get("dials", {}).values())
    assert sorted(_piled(view, "fate")) == list(range(1, 31)), "fate cards are conserved"
    _check_cards(view)


def _check_cards(view):
    pack, players, heroes = view["pack"], view["players"].values(), view.get("heroes", {})
    held = {
        "seasons": [view.get("season_card")],
        "tactics": [card for player in players for card in player.get("tactics", [])],
        "quests": [card for player in players for card in player.get("quests", [])],
        "objectives": [p.get(key) for p in players for key in ("objective", "fulfilled")],
        "heroes": [*heroes, *(player.get("other_hero") for player in players)],
        "rewards": [
            reward
            for holder in (*heroes.values(), *view["areas"].values())
            for reward in holder.get("rewards", []) + holder.get("shown", [])
        ],
    }
    for deck, cards in held.items():
        printed = {
            name: card.get("copies", 1)
            for name, card in pack[deck].items()
            if deck != "quests" or card["area"] in view["areas"]
        }
        assert Counter(filter(None, cards + _piled(view, deck))) == printed, f"{deck} are conserved"
    for name, player in view["players"].items():
        company = {hero for hero in heroes if heroes[hero]["owner"] == name}
        alignments = {"neutral", pack["factions"][player["faction"]]["alignment"]}
        assert {pack["heroes"][hero]["alignment"] for hero in company} <= alignments, "H8"
        assert len(company) <= (0 if player.get("out") else 3), "H1, G4"
        assert len(player.get("quests", [])) <= 3, "H4"
        assert len(player.get("tactics", [])) <= 10, "K2"
    for name, hero in heroes.items():
        assert 0 <= hero.get("damage", 0) < pack["heroes"][name]["health"], "H5"
        assert all(points <= 2 for points in hero.get("trained", {}).values()), "H2"
    titles = [title for player in players for title in player.get("titles", {})]
    assert len(titles) == len(set(titles)), "K3"


def _piled(view, pile):
    return view.get("decks", {}).get(pile, []) + view.get("discards", {}).get(pile, [])


def check_turn(before, after):
    """No piece comes or goes without an event that says so."""
    expected, runes = pieces(before), _runes(before)
    for event in after["events"]:
        match event["kind"]:
            case "units-gained":
                expected.update(event["units"])
            case "raised":
                expected[event["unit"]] += event["amount"]
            case "starved" | "crowded" | "perished":
                expected.subtract(event["units"])
            case "destroyed":
                expected[event["unit"]] -= 1
            case "units-affected":
                change = {"stir": 1, "desert": -1}.get(event["verb"], 0)
                expected.update({unit: change * n for unit, n in event["units"].items()})
            case "decoy-discarded":
                runes["decoy"] -= 1
            case "rune-fell":
                runes["real"] += 1
            case "rune-gained":
                runes.update(["real", "decoy"][: len(event["areas"])])
    assert expected == pieces(after), "pieces are conserved"
    assert runes == _runes(after), "runes are conserved"


def _runes(view):
    return Counter(area["rune"] for area in view["areas"].values() if "rune" in area)


def edges(view):
    """Each step between two areas, with the border on either side of it."""
    areas = view["areas"]
    at = {tuple(area["hex"]): code for code, area in areas.items()}
    for (q, r), code in at.items():
        for side, (dq, dr) in STEPS.items():
            if near := at.get((q + dq, r + dr)):
                mine = areas[code].get("borders", {}).get(side)
                yield code, near, mine, areas[near].get("borders", {}).get(BACK[side])


def tiles_are_laid_by_s3(view):
    tiles = {code[0] for code, area in view["areas"].items() if "home" not in area}
    assert len(tiles) == 2 * len(view["players"])
    steps = [edge for edge in edges(view) if {edge[0][0], edge[1][0]} <= tiles]
    assert not any(mine and theirs for a, b, mine, theirs in steps if a[0] != b[0])

    def completes(laid):
        for tile in tiles - laid:
            touching = [(a, b) for a, b, *_ in steps if a[0] == tile and b[0] in laid]
            if len({a for a, _ in touching}) >= 2 and len({b for _, b in touching}) >= 2:
                return completes(laid | {tile})  # laying a tile never spoils another's place
        return laid == tiles

    assert any(completes({first}) for first in tiles)


def homes_are_laid_by_s4(view, by_hand=False):
    """Players may leave no room for 4 steps, and may cut an area off."""
    areas, steps = view["areas"], list(edges(view))
    for player in view["players"]:
        home = {code for code, area in areas.items() if area.get("home") == player}
        outer = [edge for edge in steps if edge[0] in home and edge[1] not in home]
        assert len(home) == 3
        assert len(outer) >= 3
        assert not any(theirs for *_, theirs in outer)
        near = home
        for _ in range(2 if by_hand else 3):
            near = near | {b for a, b, *_ in steps if a in near}
        assert {areas[code].get("home", player) for code in near} == {player}
    walked = {next(iter(areas))}
    for _ in areas:
        walked |= {b for a, b, *borders in steps if a in walked and "mountain" not in borders}
    assert by_hand or walked == areas.keys()


def realms_are_founded(view):
    """S5, S6 and S8."""
    for name, player in view["players"].items():
        home = [area for area in view["areas"].values() if area.get("home") == name]
        assert [area["stronghold"] for area in home if "stronghold" in area] == ["intact"]
        assert sorted(area["rune"] for area in home) == ["decoy", "real", "real"]
        dials = sum((Counter(area["yields"]) for area in home), Counter())
        assert player["dials"] == dials
        tracks = view["pack"]["factions"][player["faction"]]["tracks"]
        given = [space for dial, level in dials.items() for space in tracks[dial][:level]]
        army = Counter(space for space in given if space in view["pack"]["units"])
        assert sum(map(units_in, home), Counter()) == army


def seats_follow_the_cards(view):
    seated = [event for event in view["events"] if event["kind"] == "seated"]
    assert [event["player"] for event in seated] == list(view["players"])
    assert [event["card"] for event in seated] == sorted({event["card"] for event in seated})


def tiles_are_stocked(view):
    """S9."""
    lands = {code: land for tile in view["pack"]["tiles"].values() for code, land in tile.items()}
    cities = [area["city"]["name"] for area in view["areas"].values() if "city" in area]
    assert len(set(cities)) == len(cities)
    for code, area in view["areas"].items():
        if "home" not in area:
            assert area.get("units") == lands[code].get("units")
            assert ("city" in area) == lands[code].get("city", False)


def quests_name_the_tiles(view):
    """S2."""
    quests = [view["pack"]["quests"][q] for p in view["players"].values() for q in p["quests"]]
    tiles = {code[0] for code, area in view["areas"].items() if "home" not in area}
    assert all(quest["setup"] for quest in quests)
    assert sorted(quest["area"][0] for quest in quests) == sorted(tiles)


def cards_are_dealt(view):
    """S7 and S9."""
    check_position(view)
    for name, player in view["players"].items():
        (hero,) = [hero for hero in view["heroes"].values() if hero["owner"] == name]
        alignment = view["pack"]["factions"][player["faction"]]["alignment"]
        assert view["areas"][hero["area"]]["home"] == name
        assert view["pack"]["heroes"][player["other_hero"]]["alignment"] in (alignment, "neutral")
        assert view["pack"]["objectives"][player["objective"]]["alignment"] == alignment
