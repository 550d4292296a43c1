"""A limit under a name that no address resolves to would leave its route at 1 MB."""

import re

from django.urls import get_resolver, resolve
from django.urls.resolvers import URLResolver

from sheets import limits
from sheets.api.urls import api


def addresses(resolver, prefix="/"):
    for each in resolver.url_patterns:
        address = prefix + re.sub("<[^>]+>", "1", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from addresses(each, address)
        elif each.name and not address.startswith("/admin/"):
            yield address


def test_every_upload_limit_names_a_route_that_an_address_resolves_to():
    names = {resolve(address).view_name for address in addresses(get_resolver())}
    assert limits.UPLOADS.keys() <= names


def test_every_api_route_that_takes_a_file_has_an_upload_limit():
    taking_files = {
        resolve(re.sub("{[^}]+}", "1", path)).view_name
        for path, operations in api.get_openapi_schema()["paths"].items()
        for operation in operations.values()
        if "'format': 'binary'" in str(operation.get("requestBody"))
    }
    assert taking_files == {name for name in limits.UPLOADS if name.startswith("api:")}
