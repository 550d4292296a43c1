"""The benchmark of live updates: a load generator that drives a real server on loopback."""
