"""Posts the public news of a game to the channels of its group."""
