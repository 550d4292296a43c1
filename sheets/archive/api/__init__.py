"""The archive's routes in the JSON API."""
