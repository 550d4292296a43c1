"""The pages. Every view of a seat starts with the `seated` or `gm_only` decorator."""
