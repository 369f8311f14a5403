"""Why a bot gave its orders. Each reason stands as a comment in its order file."""

from pbem.text.catalogue import Phrase, Plural

# For the card.
NOTHING_BETTER = Phrase("Nothing better is left this year.")
STRATEGIZE = Phrase("Small steps, which pin nobody down.")
MOBILIZE = Phrase("To gain ground.")
CONQUER = Phrase("One good attack.")
HARVEST = Phrase("The dials are behind what the realm yields.")
RECRUIT = Phrase("More units are needed.")
RALLY_SUPPORT = Phrase("The cities have something to offer.")
ACQUIRE_POWER = Phrase("Influence wins auctions, parleys and ties.")
FORTIFY = Plural("Walls are worth {number} unit.", "Walls are worth {number} units.")
MASSING = Phrase("To bring the army within reach of a rune.")
SEARCHED = Phrase(
    "Plans tried: {plans}. Seasons played out: {seasons}. The best plan leaves a chance of winning "
    "of about {percent}%."
)
LATER_CARDS = Phrase("Then perhaps {cards}.")

# For what is done with it.
HIRE = Phrase("Another hero, for quests.")
TITLE = Phrase("Worth its price.")
RUNE_IN_DANGER = Phrase("The rune in {area} is in danger.")

GUARDS = Phrase("A rune needs more guards.")
UNSEEN = Phrase("These tokens have yet to be seen.")
STEP_TO_FIGHTING = Phrase("A step to be nearer the fighting.")
STEP_TO_LAND = Phrase("A step to take empty land.")
STEP_TO_RUNE = Phrase("A step to guard a rune token.")
STEP_TO_FOOD = Phrase("A step to be fed in winter.")
HERO_STEP = Phrase("A hero gets a step ahead.")

EMPTY_LAND = Phrase("Empty land.")
CHANCE = Phrase("About {percent}% to succeed.")
HAS_RUNE = Phrase("It has a rune token.")
HOLDER_LEADS = Phrase("Its holder is in the lead.")

# For a bid.
SMALL_BID = Phrase("Worth a little, but winter's runes are worth more.")
SURE_BID = Phrase("Nobody can match this.")
WHOLE_BID = Phrase("A rune is worth all that there is.")
WEIGHED_BID = Phrase("The best trade of influence for a chance at the prize.")
NO_BID = Phrase("Someone can outbid anything, so save it.")

# For a hero.
SHARD_HOME = Phrase("A shard is a rune once it is home.")
HEAL = Phrase("Too badly hurt for more.")
DROPPED = Phrase("Rewards lie there for the taking.")
TRAIN = Phrase("Not ready for the quest yet.")
QUEST = Phrase("Rewards may be shards of a rune.")
TOWARDS_QUEST = Phrase("On the way to a quest in {area}.")
DUEL = Phrase("The foe is wounded, and carries rewards.")

TACTIC_FOR_RIVALS = Phrase("Too good to spend on wild units.")
