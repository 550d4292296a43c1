"""A pytest plugin that decides what runs in the SQLite pass and in the PostgreSQL pass."""

import os

import pytest

from tests import postgres

DATABASE_FIXTURES = {"db", "transactional_db", "server", "serve"}


def pytest_report_header():
    return f"database: {'PostgreSQL' if postgres.IS_IN_USE else 'SQLite'}"


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _belongs(item)])
    items[:] = filter(_belongs, items)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    if postgres.IS_IN_USE and not postgres.programs():
        pytest.skip(postgres.HOW_TO_GET)


def _belongs(item):
    marks = {mark.name for mark in item.iter_markers()}
    if not postgres.IS_IN_USE:
        return "postgresql" not in marks
    if "chromium" in item.fixturenames:
        # A browser cannot tell the databases apart, so a few of its tests are enough here.
        return bool(marks & {"smoke", "postgresql"})
    uses_one = marks & {"django_db", "postgresql"} or DATABASE_FIXTURES & set(item.fixturenames)
    return bool(uses_one) and "sqlite" not in marks


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report
