"""Tests that repeat one check at every step or file take a sample, unless PBEM_SWEEP is "all"."""

import os
import random

IS_WHOLE = os.environ.get("PBEM_SWEEP") == "all"


def sampled(items, one_in, seed, kind=lambda item: None):
    """In their order, and with at least one of each kind."""
    items, chance, kinds = list(items), random.Random(str(seed)), {}
    for place, item in enumerate(items):
        kinds.setdefault(kind(item), []).append(place)
    picked = [n for ns in kinds.values() for n in chance.sample(ns, -(-len(ns) // one_in))]
    return items if IS_WHOLE else [items[place] for place in sorted(picked)]


def sampled_steps(steps, seed, one_in=8):
    """The numbers of a command's calls to the disk: both ends, and each pair of calls in a row."""

    def kind(number):
        return number if number in (0, len(steps) - 1) else tuple(steps[number - 1 : number + 1])

    return sampled(range(len(steps)), one_in, seed, kind)


def in_turn(items, turn, one_in=2):
    """For tests that share a sweep out between them. `turn` is this one's number."""
    return items if IS_WHOLE else items[turn % one_in :: one_in]
