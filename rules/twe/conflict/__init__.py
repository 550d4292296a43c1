"""Actions in a conflict: the call, tests and saves, and the eight contested ends."""
