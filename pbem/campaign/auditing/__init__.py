"""Lets players check a campaign, rather than take it on trust."""
