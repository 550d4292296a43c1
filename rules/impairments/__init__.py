"""Impairments: conditions, Death's Door and maladies. Its text names no game and no author."""
