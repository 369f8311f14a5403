"""Each rule's plain text, by its id. A test holds it to what `docs/rules.md` says."""

from pbem.text.catalogue import Phrase

RULES = {
    "G1": Phrase(
        "A player who controls areas holding {runes_to_win} wins at once. This is tested after the "
        "event, after the season's effect and after each order card; the rest of the season is not "
        "played."
    ),
    "G2": Phrase(
        "Otherwise the game ends after the winter of year {last_year} (turn {last_turn}), and most "
        "real runes wins."
    ),
    "G3": Phrase(
        "Between players who win together: most real runes, then most influence, then the higher "
        "starting influence."
    ),
    "G4": Phrase(
        "A player who controls no area is out; their heroes leave and no orders are awaited. This "
        "is tested with G1, and is for good; that home realm becomes ordinary ground. The last "
        "player left wins; if none is left, G3 decides among the last to go. Their titles return "
        "to price 0, and an order card of theirs that has not resolved never does."
    ),
    "S1": Phrase(
        "Each player draws a fate card. From the lowest number up, they choose factions: humans "
        "and elves (good), undead and orcs (evil). That is the seat order; choices are given in "
        "advance. A player with no preference, or none left, takes a faction that nobody asked "
        "for."
    ),
    "S2": Phrase(
        "Each draws {quests_dealt} of the nine set-up quests, keeps them, and takes the "
        "{quests_dealt} tiles they name. A tile has two or more hexagonal areas (up to four), "
        "coded 3A, 3B, and so on."
    ),
    "S3": Phrase(
        "Tiles are laid in seat order. After the first, at least two areas of the new tile must "
        "touch at least two areas already laid. A mountain or water border never lies against "
        "another one."
    ),
    "S4": Phrase(
        "Then each lays a home realm of three areas. At least three of its edges touch the laid "
        "tiles, and none touches a mountain or water border. It lies at least 4 steps from every "
        "other home realm; 3 if 4 cannot be had; failing that the map is laid again. The program "
        "lays the map by S3 and S4, every area reachable on foot in winter, and of several legal "
        "maps keeps the fairest. Home areas are HA-HC, EA-EC, UA-UC and OA-OC. The distance "
        "between homes is counted as the crow flies."
    ),
    "S5": Phrase("Each has {strongholds} strongholds, and puts one in a home area."),
    "S6": Phrase(
        "Each takes the starting influence and tactics cards, sets the food, wood and ore dials to "
        "what the home realm yields, and puts in the home realm every unit that the three dials "
        "give. Influence/tactics: elves 4/1, humans 3/2, undead 2/2, orcs 1/3. Home food is 3, "
        "elves 2."
    ),
    "S7": Phrase(
        "Each is dealt {heroes_dealt} heroes and keeps one that H8 allows, at home. Only such "
        "heroes are dealt."
    ),
    "S8": Phrase(
        "Each hides two real runes and one decoy in the home realm, arranged as they like (one to "
        "an area)."
    ),
    "S9": Phrase(
        "Each takes eight order cards and one secret objective of their alignment. Neutral units "
        "go where the tiles show them, and city tokens at random on the city areas."
    ),
    "S10": Phrase(
        "The choices in S5 to S8 are made by default when the game is created (the decoy at "
        "random), and a player may remake them in turn 1's orders, before anything else happens."
    ),
    "Y1": Phrase(
        "A year is spring, summer, autumn, winter. Each season: draw a season card; resolve its "
        "event; resolve the season's effect; everyone picks an order card in secret; reveal; "
        "resolve."
    ),
    "Y2": Phrase(
        "By post, the next season's card is drawn at the end of a run and shown in the reports. "
        "One order file then covers the event, the effect and the order card. Spring's effect asks "
        "nobody anything, so it is applied as soon as the card is drawn, and a spring scenario has "
        "it behind it. To keep Y1 true, no spring event may read or change tokens, played cards or "
        "who is routed; a pack that has one is refused. Players take an event in order of "
        "influence, as in Y4. A hero's or reward's power for a season works in that season's run, "
        "after the event and before its player takes the season's effect."
    ),
    "Y3": Phrase(
        "Players take the season's effect in the order of last season's cards, lowest first. Ties, "
        "and no card, go as in Y4."
    ),
    "Y4": Phrase(
        "Order cards resolve lowest number first; ties go to most influence (then to the higher "
        "starting influence). The sequence is fixed at the reveal."
    ),
    "Y5": Phrase(
        "Spring: all activation tokens are removed, order cards return, routed units and heroes "
        "stand."
    ),
    "Y6": Phrase("Summer: heroes act (H2)."),
    "Y7": Phrase(
        "Autumn: the fate deck is reshuffled whole; each player takes {autumn_influence} influence "
        "or 1 tactics card."
    ),
    "Y8": Phrase(
        "Winter: in each of a player's areas, units beyond the food dial are destroyed, owner's "
        "choice. Allies and routed units count; heroes do not. This comes before the order cards."
    ),
    "Y9": Phrase("Water borders can be crossed during winter."),
    "Y10": Phrase(
        "In an influence bid, bids are secret, zero is legal, and every bid is spent. A tie goes "
        "to the Archmage's choice, else to the tied player with most influence left, then by "
        "starting influence. A bid above the player's influence is all of it. A player who names "
        "no bid bids zero."
    ),
    "Y11": Phrase(
        "An order may have conditions, which are judged on what its player can see when its moment "
        "comes. A player may name a second order card, which is picked in place of the first if "
        "its conditions hold just before the reveal. No card is picked with knowledge of a "
        "rival's, and nobody learns of the other one."
    ),
    "A1": Phrase(
        "An area holds one faction's units at most. A player controls an area that holds one of "
        "their faction's units, standing or routed, or their stronghold."
    ),
    "A2": Phrase(
        "A home area is its player's while no rival controls it by A1, so it is never empty."
    ),
    "A3": Phrase(
        "Neutral units in a controlled area are that player's allies, and move, fight and eat as "
        "the player's units. In an uncontrolled area they are wild. Allies left alone outside "
        "their player's control therefore stop being allies; left alone in a rival's home, they "
        "retreat by R3. An area with no controller and no units is empty. Allies turn wild as soon "
        "as the last unit of the faction leaves, before any battle that it marches to."
    ),
    "A4": Phrase(
        "At most {most_units} in an area, allies and routed ones included, except during a battle. "
        "Where no rule says otherwise, the excess is destroyed, owner's choice. Piece counts are a "
        "hard limit."
    ),
    "A5": Phrase("No stronghold in a city's area."),
    "A6": Phrase(
        "At most one rune token in an area, face down. A player sees those in areas they control "
        "or have a hero in. Everyone sees that a token is there."
    ),
    "A7": Phrase(
        "Gaining a rune: the player may discard up to {most_discards} of their decoys, then takes "
        "a real rune and a decoy and hides each in a controlled or uncontrolled area that has no "
        "token. One with no place is lost. Where the player has not said which goes where, secret "
        "chance decides, so that no default gives it away. But a rune that wins, or comes in the "
        "last season, goes by default to a controlled area. With only one place free, it is the "
        "real rune that is hidden."
    ),
    "M1": Phrase(
        "An attack (any march by Mobilize or Conquer) puts the player's activation token on its "
        "target. A player cannot march on an area that already has their token, so nobody attacks "
        "one area twice in a year."
    ),
    "M2": Phrase(
        "A player's units cannot leave an area that has their token, even units that came later, "
        "except in a retreat. They may pass through one. Other players' tokens do not matter."
    ),
    "M3": Phrase(
        "Units come from any number of areas, up to {pace} steps away (fast units {fast_pace})."
    ),
    "M4": Phrase(
        "They cannot pass through a rival's or wild units. Nor through any other area that a rival "
        "controls, and this binds flying units too."
    ),
    "M5": Phrase(
        "Mountain and water borders block a step (a border on either area's edge counts); flying "
        "units ignore both. There are no steps through holes in the map."
    ),
    "M6": Phrase("Routed units do not move."),
    "M7": Phrase(
        "A march on an area that the player does not control needs one of the faction's own units."
    ),
    "M8": Phrase(
        'Counts in an order mean "up to": units that are gone or cannot get there stay out of it. '
        "If none arrives, the march does not happen, no token is placed, and the next march listed "
        "is tried."
    ),
    "M9": Phrase(
        "Into a controlled or empty area, or to parley, only as many units go as fit under A4 "
        "(wild units take no room yet); the owner chooses who stays behind. Any number may attack. "
        "A march on an area with no room does not happen."
    ),
    "M10": Phrase("Marching on a rival's area is a battle, even when no unit is there."),
    "O0": Phrase(
        "A played card stays out until spring. It has supremacy if its number is higher than every "
        "other card that its player has played this year."
    ),
    "O1": Phrase(
        "Strategize. Any standing units and heroes each step to a neighbouring controlled or empty "
        "area. No token is placed. M2 and M5 to M9 apply. All steps are judged on the position "
        "before the card, and happen together; room is counted after them, cancelling the "
        "last-listed arrivals in a crowded area until none is crowded. With supremacy: Draw a "
        "tactics card for each tactics space at or below each dial."
    ),
    "O2": Phrase(
        "Mobilize. One march. With supremacy: A second march. One battle at most: after a battle "
        "the second can only be peaceful or a parley, and a failed parley retreats."
    ),
    "O3": Phrase(
        "Conquer. One march. With supremacy: The defender's stronghold counts {conquer_bonus} less."
    ),
    "O4": Phrase(
        "Harvest. Set each dial to the total yield of the controlled areas, {top_of_dial} at most. "
        "It may fall. With supremacy: Collect from each development; then may pay {develop_cost} "
        "to build one."
    ),
    "O5": Phrase(
        "Recruit. Choose a dial: gain every unit at or below it, at the player's strongholds. The "
        "dial does not move. Units that do not fit are not gained. With supremacy: The same with a "
        "second dial."
    ),
    "O6": Phrase(
        "Rally Support. From each controlled city take one offer: neutral units (as allies, there, "
        "as many as fit), tactics cards, influence or quests. With supremacy: Pay 1 to "
        "{most_to_hire} influence, see that many heroes, keep one, at a stronghold."
    ),
    "O7": Phrase(
        "Acquire Power. Gain 1 influence for each influence space at or below each dial. With "
        "supremacy: Take a title by paying more than its price; what was paid is its new price."
    ),
    "O8": Phrase(
        "Fortify. Each at most once, and only if ordered: build a stronghold in a controlled area "
        "({build_cost}), giving up another as in B9 if none is left; repair one ({repair_cost}); "
        "take up the rune tokens of two controlled areas and put them back, swapped or not, in "
        "secret. With supremacy: Nothing."
    ),
    "B1": Phrase(
        "Units that were routed before the battle draw no cards and add no strength. B6 can still "
        "reach them."
    ),
    "B2": Phrase(
        "There are five rounds, one for each initiative from 1 to 5. A unit acts only in its own "
        "round. All five are played, even when one side has nothing left."
    ),
    "B3": Phrase(
        "A round is a series of exchanges. In each, the attacker and then the defender picks one "
        "unit type of that initiative that has standing units and has not acted, and draws a fate "
        "card for each standing unit of it. A side with no such type draws nothing. Exchanges go "
        "on until neither has one."
    ),
    "B4": Phrase(
        "Each card is read at the unit's shape: blank, damage, rout or special. Every drawn card "
        "is resolved, even if its unit has fallen since the draw. First specials, then routs, then "
        "damage, the attacker's first each time. Then the cards are discarded, face up."
    ),
    "B5": Phrase(
        "Each rout routs one standing unit, victim's choice: an undamaged one if there is one."
    ),
    "B6": Phrase(
        "Each point of damage goes on a unit of the victim's choice: a standing one while any "
        "stands, and among those a damaged one if there is one. Then routed units, again a damaged "
        "one first. A unit whose damage reaches its health is destroyed."
    ),
    "B7": Phrase(
        "After round 5 each standing unit is 1 strength. The defender adds {intact_walls} for a "
        "stronghold, {damaged_walls} if it is damaged; bonuses are added. The attacker wins only "
        "with more strength than the defender."
    ),
    "B8": Phrase(
        "The loser's units from B1 are destroyed; the rest retreat. The winner's routed units stay "
        "routed. Damage on units heals. Then a winner with more than {most_units} retreats the "
        "excess. A side can win on bonuses with no unit left; control then follows A1."
    ),
    "B9": Phrase(
        "If the attacker wins, the stronghold and its development are removed, and the attacker "
        "may put a damaged one of their own there. With none left, they may give up another for "
        "it, with its development. If the defender wins while any attacker stands, the stronghold "
        "becomes damaged. Unless ordered otherwise, the attacker puts one there if they have one "
        "left, and gives up none."
    ),
    "B10": Phrase(
        "An empty fate deck is refilled by shuffling the discards. With none, no more is drawn."
    ),
    "B11": Phrase(
        "The next player in seat order decides for wild units. That is the next one still in play "
        "after the player whose card, event or season's effect is being played. What their "
        "preferences leave open, the default answers, in the wild units' interest."
    ),
    "R1": Phrase(
        "Retreating units are routed and go to a controlled or empty area of their owner's choice, "
        "never one with wild units. With no such area they are destroyed."
    ),
    "R2": Phrase(
        "They all go to one neighbouring area, which at least one of them can reach. M5 applies: "
        "those that cannot cross are destroyed, as are those that do not fit. An area with no room "
        "at all cannot be picked."
    ),
    "R3": Phrase(
        "Wild units go to an empty area or one with other wild units. They are routed, R2 applies, "
        "and with no such area they are destroyed."
    ),
    "N1": Phrase(
        "A march on wild units is a battle unless the player parleys: pays 1 to {most_parley} "
        "influence and draws a fate card for each."
    ),
    "N2": Phrase(
        "Any gold destiny: all of them become allies, and count at once towards A4. Otherwise any "
        "grey: they retreat (R3). All red: battle."
    ),
    "N3": Phrase(
        "A player with less influence than ordered pays what they have. With none, the march does "
        "not happen."
    ),
    "H1": Phrase(
        "Heroes are not units. They eat nothing, and go through and into any area whoever is "
        "there. They control nothing and take no part in battles. Activation does not hold them; "
        "borders do. {most_heroes} at most."
    ),
    "H2": Phrase(
        "In summer each hero does one thing: move up to {hero_steps} steps, then perhaps try a "
        "quest or start a duel there; heal fully, in a controlled area; or train, "
        "{training_points} points among strength, agility and wisdom, each never more than "
        "{most_training} above the printed value. A move out of reach does nothing, and there is "
        "no duel with a hero who has left. A training point that would pass the limit is lost. A "
        'hero may "move" no steps, to try a quest or duel where it is.'
    ),
    "H3": Phrase("A routed hero cannot move, quest or start a duel, but defends a duel as usual."),
    "H4": Phrase(
        "A quest is secret and names an area. Its test draws as many fate cards as an attribute, "
        "and the best destiny counts; some quests are a duel with a neutral unit instead. Success "
        "gives a reward and a new quest. A player holds {most_quests} at most. Quests on tiles not "
        "in play are left out. A draw stops at {most_quests}. A quest stays secret until it is "
        "done. Its foe has the unit's health, and duels as a hero does (H5, H6)."
    ),
    "H5": Phrase(
        "A duel has {duel_rounds} rounds. In each the challenger and then the defender draws a "
        "card, read at the circle. Damage wounds; a rout blocks that much damage this round; a "
        "special is 1 damage or a reward's power. Both apply together. A hero whose damage reaches "
        "its health dies, which ends the duel; a surviving opponent takes its rewards, else they "
        "lie in the area for the next hero. Wounds last."
    ),
    "H6": Phrase(
        "A duel's loser retreats, routed, whoever is in the way. It goes one step; if both live, "
        "the loser is the one who took more damage in this duel, and on a tie the challenger. With "
        "nowhere to go it stays, routed."
    ),
    "H7": Phrase(
        "Rewards are secret until used. A shard reward is traded for a rune (A7), as soon as its "
        "hero is at one of the player's strongholds. A reward is used, and shown, whenever it "
        "would make a difference. It is secret again if it changes hands. A hero's own ability is "
        "no secret, and works as its card says."
    ),
    "H8": Phrase("A player can have only heroes of their own or the neutral alignment."),
    "K1": Phrase(
        "An objective is secret, and gives one rune, once. It is claimed by itself when it is met "
        "at the end of its player's order card."
    ),
    "K2": Phrase(
        "Tactics cards are secret, {most_tactics} at most in hand, and cannot be played in the "
        "season they were drawn. Each says when it is played: with the order card, at the start of "
        "a battle (attacker first), or in summer. A draw stops at {most_tactics}. A card that goes "
        "with the order card is played just before that card resolves. A card whose cost cannot be "
        "paid, or that has nothing to aim at, is not played."
    ),
    "K3": Phrase(
        "Titles start at price 0. The archmage decides tied bids. The champion may trade three "
        "rewards for a rune with each order card. The marshal has +2 strength in every battle. The "
        "trade comes at the end of the card, before K1."
    ),
    "K4": Phrase(
        "One development to a stronghold, five to a player. resources: +1 on the dial of something "
        "that area yields. diplomat: {diplomat_influence} influence. training-ground: a tactics "
        "card. defences, used just before B7: humans +2 strength; elves make the attacker retreat "
        "a standing unit of the attacker's choice; the undead may discard the development to deal "
        "3 routs, and the orcs to deal 4 damage."
    ),
    "Q1": Phrase(
        "A season takes one order file, unless the game asks questions. Whether it stops depends "
        "on open facts alone. An answer changes nothing that has already happened."
    ),
    "Q2": Phrase(
        "With card, it stops after a bid, or after a summer in which a hero tried a quest or a "
        "duel. Everyone may then pick another order card, and give it other orders."
    ),
    "Q3": Phrase(
        "With turn, it stops when a card comes up after an earlier one has moved or placed a "
        "unit, or fought. Its player may change that card's orders and their tactics, but not the "
        "card."
    ),
    "Q4": Phrase(
        "With rune, it stops when a rune is gained. Its player may say which decoys to discard, "
        "and where the two tokens go."
    ),
    "Q5": Phrase(
        "With battle, it stops before a battle between players. The defender may change their "
        "tactics and preferences, with or without a card in hand. It also stops before a retreat "
        "that has a choice, for the loser."
    ),
    "Q6": Phrase(
        "Silence keeps the orders as they were. A player may waive any kind of question, for good "
        "or for one season."
    ),
    "Q7": Phrase(
        "With setup, the players make the choices of S1, S3 and S4 in seat order: a faction; one "
        "of their tiles, and then the other; and the home realm. All see who laid each tile. "
        "Silence takes a default. If a piece has no legal place the map is laid again, and after "
        "three such maps the program lays one."
    ),
    "U": Phrase("Each special that a unit draws does what the list of units says."),
}
