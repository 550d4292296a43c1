"""Spares a live update the work whose inputs have not changed."""
