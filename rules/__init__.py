"""The games' rules as pure functions: no Django, no storage, no clock, no global random."""
