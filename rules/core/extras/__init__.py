"""What a table adds to any game: loose dice, counters, tags, lists, roll tables and its kit."""
