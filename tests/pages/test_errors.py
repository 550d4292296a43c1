"""Refusals that reach the middleware, outside any view's own handling."""

import json

from rules.core.refusals import Invalid
from rules.core.wording import isolated
from sheets.views.errors import RefusalMiddleware

NAME = "ليلى"


def test_a_name_in_an_error_is_isolated_on_a_page_and_plain_in_json(rf):
    refusal = Invalid("{name} cannot do that.", name=NAME)
    refuse = RefusalMiddleware(lambda request: None).process_exception

    page, answer = (refuse(rf.get(path), refusal) for path in ("/", "/api/v1/table"))

    assert f"{isolated(NAME)} cannot" in page.text
    assert json.loads(answer.text)["error"]["message"] == f"{NAME} cannot do that."
