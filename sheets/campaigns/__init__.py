"""A campaign as a whole: renaming, closing, deleting and expiring it."""
