"""A GM's library of foes, which belongs to no campaign."""
