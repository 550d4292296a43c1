"""The story of a campaign, and taking it elsewhere: chronicle, export, import, rosters."""
