"""A seat's socket, opened as its page would open it."""

import re
import time

from websockets.sync.client import connect


def open_socket(server, seat, **options):
    entered = server.http.get(f"/enter/{seat.token}")
    server.http.cookies.clear()
    options = {
        "origin": server.url,
        "additional_headers": {"Cookie": entered.headers["Set-Cookie"].partition(";")[0]},
        "open_timeout": 30,
        "close_timeout": 1,
        "max_size": None,
        "proxy": None,
    } | options
    return connect(f"ws://127.0.0.1:{server.port}{entered.headers['Location']}socket", **options)


def read_up_to(socket, event, seconds=30):
    """Returns the HTML that brought the page to that event."""
    deadline, html = time.monotonic() + seconds, ""
    while max(map(int, re.findall(r'data-event="(\d+)"', html)), default=-1) < event:
        html += socket.recv(max(0, deadline - time.monotonic()))
    return html
