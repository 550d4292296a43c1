"""The real rates, so that each test shows the number that the hosting page states."""

import json

import pytest
from django.contrib.auth.models import User
from django.test import Client

from sheets.seats import rates
from tests.seats import Gm, Seat

pytestmark = pytest.mark.sqlite


class Visitor:
    def __init__(self, address, **headers):
        self.client = Client(REMOTE_ADDR=address, headers=headers)

    def request(self, method, path, headers=None, content=b""):
        return self.client.generic(method, path, content, "application/json", headers=headers)

    def start_campaign(self):
        return self.request(
            "POST", "/api/v1/campaigns", content=json.dumps({"name": "A", "system": "twe"})
        )


@pytest.fixture(autouse=True)
def limited(settings, db):
    settings.TWE_RATE_LIMITS = True
    rates.counts.reset()


@pytest.fixture
def visitor():
    return Visitor("192.0.2.1")


def statuses(send, times):
    return {send().status_code for _ in range(times)}


def test_new_campaigns_samples_and_imports_share_one_rate(visitor, gm):
    export = gm.call("GET", "export").getvalue()
    assert statuses(visitor.start_campaign, 60) == {201}
    refused = visitor.start_campaign()
    assert (refused.status_code, refused.json()["error"]["code"]) == (429, "slow_down")
    assert 3000 < int(refused["Retry-After"]) <= 3600
    assert Seat(visitor).call("POST", "imports", export).status_code == 429
    assert visitor.client.post("/campaigns", {"name": "A", "system": "twe"}).status_code == 429
    assert "Too many new campaigns. Try again in" in visitor.client.post("/sample").text
    assert Visitor("192.0.2.2").start_campaign().status_code == 201


def test_one_ipv6_network_is_one_visitor():
    assert {Visitor(f"2001:db8::{n}").start_campaign().status_code for n in range(60)} == {201}
    assert Visitor("2001:db8::ffff").start_campaign().status_code == 429
    assert Visitor("2001:db8:1::1").start_campaign().status_code == 201


def test_loopback_has_room_for_the_hosts_scripts():
    assert statuses(Visitor("127.0.0.1").start_campaign, 1200) == {201}
    assert Visitor("::1").start_campaign().status_code == 429


def test_the_limits_can_be_turned_off(visitor, settings):
    settings.TWE_RATE_LIMITS = False
    assert statuses(visitor.start_campaign, 61) == {201}


def test_joining_is_limited(visitor, gm, outsider):
    for _ in range(150):
        for invite in (gm.invite, outsider.invite):
            Seat(visitor).post("seats", {"invite": invite, "name": "Player"})
    assert visitor.client.post(f"/join/{gm.invite}", {"name": "Player"}).status_code == 429
    assert visitor.client.post(f"/join/{gm.invite}/again").status_code == 429


def test_one_seats_commands_do_not_use_up_anothers(visitor, gm, owner):
    flooder = Seat(visitor, gm.token)
    assert statuses(lambda: flooder.call("POST", "commands", b"{"), 1200) == {400}
    assert flooder.refused("end_scene")["code"] == "slow_down"
    page = gm.browser(REMOTE_ADDR="192.0.2.1")
    assert page.post(page.home + "do", {"action": "end_scene"}).status_code == 429
    assert Seat(visitor, owner.token).add("Asha")


def test_wrong_tokens_are_limited_and_never_lock_out_a_good_one(visitor, gm):
    wrong = gm.token[:-43] + "x" * 43
    assert statuses(lambda: Seat(visitor, wrong).call("GET", "table"), 120) == {401}
    assert Seat(visitor, wrong).call("GET", "table").status_code == 429
    assert visitor.client.get(f"/enter/{wrong}").status_code == 429
    assert visitor.client.get(f"/join/{wrong}").status_code == 429
    assert Seat(visitor).call("POST", "seats", {"invite": wrong, "name": "A"}).status_code == 429

    assert Seat(visitor, gm.token).add("Asha")
    assert visitor.client.get(f"/enter/{gm.token}", follow=True).status_code == 200
    assert visitor.client.get(f"/join/{gm.invite}").status_code == 200


def test_a_revoked_token_is_no_guess(visitor, gm, owner):
    gm.call("DELETE", f"seats/{owner.id}")
    assert statuses(lambda: Seat(visitor, owner.token).call("GET", "table"), 121) == {401}


def test_guessing_the_host_password_is_limited_and_knowing_it_is_not(settings):
    settings.TWE_HOST_PASSWORD = "right"
    right, wrong = (Visitor("192.0.2.1", x_host_password=each) for each in ("right", "wrong"))
    assert statuses(right.start_campaign, 25) == {201}
    assert statuses(wrong.start_campaign, 20) == {403}
    assert right.start_campaign().status_code == 429


def test_guessing_the_admins_password_is_limited_and_knowing_it_is_not(visitor, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    User.objects.create_superuser("host", password="right")

    def log_in(password):
        return visitor.client.post("/admin/login/", {"username": "host", "password": password})

    assert statuses(lambda: log_in("right"), 25) == {302}
    visitor.client.logout()
    assert statuses(lambda: log_in("wrong"), 20) == {200}
    assert log_in("right").status_code == 429


@pytest.mark.parametrize(("trusted", "second_visitor"), [("127.0.0.1", 401), ("192.0.2.9", 429)])
def test_only_a_trusted_proxy_may_say_who_is_asking(serve, trusted, second_visitor):
    server = serve(TWE_RATE_LIMITS="on", TWE_TRUSTED_PROXIES=trusted).start()

    def guess(forwarded):
        return server.http.get("/enter/wrong", headers={"X-Forwarded-For": forwarded})

    # Whatever the visitor claims comes first, and the proxy adds the truth.
    assert {guess(f"198.51.100.{n}, 192.0.2.1").status_code for n in range(120)} == {401}
    assert guess("192.0.2.1").status_code == 429
    assert guess("192.0.2.2").status_code == second_visitor
    assert Gm(server.http).add("Asha")
