"""Campaigns, characters, rosters and whole installations as files, out and in."""
