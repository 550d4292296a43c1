"""The statements on every command's path read and write what the ORM does."""

from copy import copy

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from sheets.models import Campaign, Change, Character, Event, Seat
from sheets.storage import sql
from sheets.storage.sql import copy_in, fetch, fetch_among, fetch_numbered, insert, update


def typed(row):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {name: (type(value), value) for name, value in values.items()}


@pytest.mark.parametrize("model", [Campaign, Seat, Character, Event, Change])
def test_a_fetched_row_is_the_orms(asha, model):
    row = model.objects.first()

    assert typed(fetch(model, id=row.pk)) == typed(row)
    assert fetch(model, id=-1) is None


def test_several_fetched_rows_are_the_orms(gm, asha, bram):
    for _ in range(3):
        gm.hit(asha, 1)
    events = list(Event.objects.filter(number__range=(2, 4)).order_by("number"))
    changes = Change.objects.filter(event__in=events).order_by("pk")

    numbered = fetch_numbered(Event, 2, 4, campaign=events[0].campaign_id)
    among = fetch_among(Change, "event", [each.pk for each in events])

    assert [each.number for each in numbered] == [2, 3, 4]
    assert [*map(typed, numbered)] == [*map(typed, events)]
    assert [*map(typed, sorted(among, key=lambda row: row.pk))] == [*map(typed, changes)]
    assert fetch_numbered(Event, 2, 4, campaign=-1) == []


def test_rows_that_are_copied_in_read_back_as_they_were(asha):
    events = [copy(Event.objects.get()) for _ in range(2)]
    for number, event in enumerate(events, 2):
        event.number, event.command_id = number, f"{number}\t\\N\n\\.\n%s"
        event.command = {"text": 'Zoë\'s "tab\t", \\ and line\r\n', "nothing": None}

    copy_in(events)

    stored = Event.objects.filter(number__gt=1, undone__isnull=True).order_by("number")
    assert [typed(each) | {"id": 0} for each in stored] == [typed(e) | {"id": 0} for e in events]


def test_a_copy_that_the_database_refuses_raises_djangos_error(asha):
    with pytest.raises(IntegrityError), transaction.atomic():
        copy_in([Event.objects.get()])


@pytest.mark.parametrize(
    "returns", [True, pytest.param(False, marks=pytest.mark.sqlite, id="old SQLite")]
)
def test_an_inserted_row_reads_back_as_it_was(asha, returns, monkeypatch):
    monkeypatch.setattr(connection.features, "can_return_columns_from_insert", returns)
    event = copy(Event.objects.get())
    event.pk, event.number, event.command_id = None, 2, "100%s '; --"
    event.command = {"text": "Zoë's “%(name)s”", "nothing": None}

    insert(event)

    assert typed(Event.objects.get(number=2, undone__isnull=True)) == typed(event)


def test_an_update_writes_only_those_columns_of_that_row(asha, bram):
    row = Character.objects.get(public_id=asha)
    row.name, row.group, row.set_by = "Not saved", "Scouts", {"group": 7}

    update(row, "group", "set_by")

    stored = Character.objects.order_by("pk").values_list("name", "group")
    assert list(stored) == [("Asha", "Scouts"), ("Bram", "")]
    assert Character.objects.get(public_id=asha).set_by == {"group": 7}


@pytest.mark.postgresql
def test_a_row_can_be_fetched_under_its_lock(gm):
    with CaptureQueriesContext(connection) as queries:
        fetch(Campaign, public_id=gm.campaign, for_update=True)

    assert queries[0]["sql"].endswith("FOR UPDATE")


def test_a_field_that_fills_itself_in_does_so_as_with_the_orm(gm, monkeypatch):
    monkeypatch.setattr(Campaign._meta.get_field("changed_at"), "auto_now", True)
    row = Campaign.objects.get()
    before = row.changed_at

    update(row, "changed_at")

    assert Campaign.objects.get().changed_at == row.changed_at > before


def test_a_model_with_a_value_that_the_database_computes_is_refused(asha, monkeypatch):
    monkeypatch.setattr(Event._meta.get_field("killed"), "db_default", False)
    sql._insert.cache_clear()

    with pytest.raises(TypeError, match="only the ORM"):
        insert(Event.objects.get())
