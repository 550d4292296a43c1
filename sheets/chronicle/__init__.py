"""A campaign's story: its game sessions and scenes, summaries and charts."""
