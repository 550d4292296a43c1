"""A Wilder World (alexandraerin, Dreamwidth, 24 May 2012): HP, damage and wounds."""
