"""The form in which a GM designs a game."""
