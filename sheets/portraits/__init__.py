"""Optional pictures of characters."""
