import pytest
from django.core.files.base import ContentFile
from django.test import Client

from sheets.models import Campaign

PASSWORD = "open sésame"
NEW = {"name": "Ash and Salt", "system": "twe"}


@pytest.fixture
def export(gm, settings):
    settings.TWE_HOST_PASSWORD = PASSWORD
    return gm.call("GET", "export").getvalue()


@pytest.mark.parametrize("route", ["campaigns", "imports"])
def test_a_program_needs_the_host_password(route, export):
    def send(password=None):
        headers = {"X-Host-Password": password.encode().decode("latin-1")} if password else {}
        body = export if route == "imports" else NEW
        return Client().post(f"/api/v1/{route}", body, "application/json", headers=headers)

    assert "X-Host-Password" in send().json()["error"]["message"]
    assert send("open barley").json()["error"]["code"] == "not_allowed"
    assert Campaign.objects.count() == 1
    assert send(PASSWORD).status_code == 201


@pytest.mark.parametrize(
    ("page", "path"), [("/", "/campaigns"), ("/", "/sample"), ("/import", "/import")]
)
def test_a_page_asks_for_the_host_password(page, path, export):
    def send(password):
        upload = ContentFile(export, name="campaign.twe")
        return Client().post(path, NEW | {"file": upload, "host_password": password})

    assert 'name="host_password"' in Client().get(page).text
    refused = send("open barley")
    assert refused.status_code == 403
    assert "That is not the host password" in refused.text
    assert Campaign.objects.count() == 1
    assert send(PASSWORD).status_code == 302


def test_players_join_without_it(gm, export):
    assert gm.seat("First player").add("Asha")


def test_without_one_nothing_is_asked(db):
    assert "host_password" not in Client().get("/").text
