"""Who sits at a table. There are no accounts: a signed token names a seat."""
