"""Your own game: the rules that a kit describes."""
