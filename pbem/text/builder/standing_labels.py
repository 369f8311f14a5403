"""The builder's wording for standing orders."""

from pbem.rules.standing import USES, Topic
from pbem.text.catalogue import Phrase, Term, say

THIS_SEASON = Phrase("For this season only")
THIS_SEASON_HINT = Phrase("Each takes the place of its standing order, for one season.")
TITLE = Phrase("Standing orders")
HINT = Phrase("They last until you change them.")
ALSO_THIS_WINTER = Phrase(
    "This also picks who starves this winter, but the counts above will not follow it. "
    'Name them under "Who starves first".'
)
TOPICS: dict[Topic, Phrase] = {
    "battle": Phrase("In battle"),
    "realm": Phrase("The realm"),
    "heroes-and-runes": Phrase("Heroes and runes"),
    "wild": Phrase("When I decide for wild units"),
}

# By key, in the order in which they are shown.
LABELS = {
    "lose_first": Phrase("Lose first"),
    "rout_first": Phrase("Rout first"),
    "draw_first": Phrase("Draw first"),
    "regroup_first": Phrase("Stand up first"),
    "target_first": Phrase("Pick off first"),
    "retreat_to": Phrase("Retreat to"),
    "tactic": Phrase("Play these cards every time"),
    "sacrifice": Phrase("Sacrifice a unit to deal damage"),
    "finish_off": Phrase("Finish off weakened units"),
    "defences": Phrase("Spend a stronghold's defences"),
    "autumn": Phrase("In autumn, take"),
    "starve_first": Phrase("Starve first"),
    "stay_first": Phrase("Stay behind first, for want of room"),
    "raze": Phrase("Raze a captured stronghold"),
    "give_up": Phrase("With no stronghold left to hold a captured one, give up"),
    "discard_first": Phrase("Discard first"),
    "favour": Phrase("As Archmage, give ties to"),
    "waive": Phrase("Do not stop the season to ask me"),
    "train_first": Phrase("Train first"),
    "wield_first": Phrase("Answer a duel's special with"),
    "trade_rewards": Phrase("As Champion, trade rewards for a rune"),
    "trade_first": Phrase("Trade first"),
    "hide_in": Phrase("Hide new tokens in, chance saying which"),
    "hide_real": Phrase("Hide a new real rune in"),
    "hide_decoy": Phrase("Hide a new decoy in"),
    "discard_decoys": Phrase("On gaining a rune, discard"),
    "wild_lose_first": Phrase("They lose first"),
    "wild_rout_first": Phrase("They rout first"),
    "wild_draw_first": Phrase("They draw first"),
    "wild_target_first": Phrase("They pick off first"),
    "wild_retreat_to": Phrase("They retreat to"),
}

POLICIES = {"always": Phrase("Always"), "never": Phrase("Never")}
EXTRA_WORDS = {
    "ability": Term("option: the hero's own power", "Ability"),
    "none": Term("option: no reward, or no decoy", "None"),
}
A_TACTICS_CARD = Phrase("A tactics card")
HABITS = {
    "attacking": Phrase("{card}, when I attack"),
    "defending": Phrase("{card}, when I defend"),
    "stronghold-attacked": Phrase("{card}, when a stronghold of mine is attacked"),
    "outnumbered": Phrase("{card}, when I am outnumbered"),
}
AS_ORDERED = Phrase("{card}, as ordered")


def where_set(heading: str, key: str) -> str:
    """For one who taps, and has never seen the key. Only a standing order outlasts its season."""
    if heading != "[standing]":
        return ""
    return say(
        'To change it, go to Standing orders, then "{topic}", then "{label}".',
        topic=TOPICS[USES[key].topic](),
        label=LABELS[key](),
    )
