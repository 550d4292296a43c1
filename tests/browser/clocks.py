"""Hurries the clock of a page from `sit_far`, so that no test sleeps through a timeout."""

STEP_MS = 500


def hurry_until(page, check, most_seconds=120):
    """Returns how many seconds the page's clock was put forward."""
    for step in range(most_seconds * 1000 // STEP_MS + 1):
        if check():
            return step * STEP_MS / 1000
        page.clock.run_for(STEP_MS)
        page.wait_for_timeout(25)
    raise AssertionError(f"still false after {most_seconds} s of the page's time")
