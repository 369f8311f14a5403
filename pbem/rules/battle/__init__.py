"""The one battle routine (chapters B and U), for play, odds and bots alike."""
