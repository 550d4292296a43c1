#!/usr/bin/env python3
"""Django's command line for a checkout. An installed copy has the same commands under `twe`."""

from twe_site.cli import main

if __name__ == "__main__":
    main()
