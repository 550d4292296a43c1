"""The JSON API. It sends the same commands and reads through the same sight as the pages."""
