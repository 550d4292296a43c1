"""Campaigns, seats and sheets: everything between the rules and a browser."""

from sheets import moved

moved.install()
