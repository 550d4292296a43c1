"""HTML forms for commands, generated from their declarations and read back into them."""
