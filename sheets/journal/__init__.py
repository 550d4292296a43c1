"""The GM's pages and the party's notes. They are no part of play, so they make no events."""
