"""Seats that keep sending commands while something breaks."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx

from tests.processes import eventually

MOST_COMMANDS = 2000


def whole_log(seat):
    events, more = [], True
    while more:
        page = seat.get(f"events?after={events[-1]['number'] if events else 0}")
        events, more = events + page["events"], page["more"]
    return events


class Writers:
    """Each sends one command after another, and resends it until it is acknowledged."""

    def __init__(self, gm, count=4):
        self.gm, self.characters = gm, [gm.add(f"Writer {each}") for each in range(count)]
        self.acknowledged, self.failures, self.is_over = {}, [], Event()

    def __enter__(self):
        self.threads = ThreadPoolExecutor(len(self.characters))
        self.work = [self.threads.submit(self._write, each) for each in self.characters]
        return self

    def __exit__(self, *error):
        self.is_over.set()
        self.threads.shutdown()
        for each in self.work:
            each.result()

    def _write(self, character):
        for count in range(MOST_COMMANDS):
            if self.is_over.is_set():
                return
            id_ = f"{character}-{count}"
            command = {"id": id_, "action": "edit_character", "character": character, "notes": id_}
            event = eventually(lambda command=command: self._send(command), seconds=120)
            self.acknowledged[event["number"]] = command

    def _send(self, command):
        try:
            response = self.gm.call("POST", "commands", command)
        except httpx.TransportError:
            self.failures.append("unreachable")
            return None
        if response.status_code == 200:
            return response.json()["event"]
        assert response.status_code == 503, response.text
        self.failures.append(response.json()["error"]["code"])
        return time.sleep(0.1)

    def wait_for(self, more):
        goal = len(self.acknowledged) + more
        eventually(lambda: len(self.acknowledged) >= goal, seconds=60)

    def assert_each_is_there_once(self):
        log = {event["number"]: event for event in whole_log(self.gm)[len(self.characters) :]}
        assert log.keys() == self.acknowledged.keys()
        for number, command in self.acknowledged.items():
            assert log[number]["characters"] == [command["character"]]
        latest = {each["character"]: each for _, each in sorted(self.acknowledged.items())}
        for character, command in latest.items():
            assert self.gm.character(character)["notes"] == command["notes"]
            assert self._send(command)["number"] in log
        assert self.gm.table()["event"] == max(log)
