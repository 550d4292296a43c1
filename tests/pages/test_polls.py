"""What a page learns when it asks whether it is current."""

import asyncio
from unittest.mock import patch

from django.db import OperationalError

from sheets.live import hub
from sheets.live.updates import Page, updates
from sheets.models import Seat


def test_a_page_has_one_poll_answered_at_a_time(gm, asha):
    browser, meanwhile = gm.browser(), []

    def poll(page):
        return browser.get(f"{browser.home}changes?page={page}").status_code

    def slowly(*arguments):
        with patch("sheets.views.table.updates", updates):
            meanwhile.extend(poll(page) for page in ("this", "this", "another"))
        return updates(*arguments)

    with patch("sheets.views.table.updates", slowly):
        assert poll("this") == 200

    assert meanwhile == [202, 202, 200]
    assert poll("this") == 200


def test_a_socket_has_no_heartbeat_while_the_database_cannot_be_read(gm):
    seat, sent = Seat.objects.select_related("campaign").get(), []

    async def send(message):
        sent.append(message["text"])

    async def beats_once(is_cut_off):
        while hub._rooms[seat.campaign_id].is_cut_off != is_cut_off:
            await asyncio.sleep(0.01)
        sent.clear()
        await hub.answer_heartbeat(socket)
        return sent == [hub.HEARTBEAT]

    async def play():
        with patch.object(hub, "_updates", side_effect=OperationalError):
            hub.enter(socket)
            during = await beats_once(is_cut_off=True)
        with patch.object(hub, "_updates", return_value=[""]):
            after = await beats_once(is_cut_off=False)
        hub.leave(socket)
        return during, after

    socket = hub.Socket(Page(seat, None, -1, -1), send)
    with patch.object(hub, "RETRY_SECONDS", 0.01), patch.object(hub, "_loop", None):
        assert asyncio.run(asyncio.wait_for(play(), 30)) == (False, True)
