"""Keeps open pages current: render for the seat, and send the regions that changed."""
