"""How a table is kept in rows, read back, cached and locked."""
