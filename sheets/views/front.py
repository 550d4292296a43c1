"""The front page, and starting a campaign from it."""

from django import forms
from django.db import connection
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rules.core import games
from rules.core.refusals import NotAllowed
from sheets import play
from sheets.models import Seat
from sheets.seats import cookies, host_password
from sheets.views.names import NameField


class CampaignForm(forms.Form):
    name = NameField(label="Campaign name")
    system = forms.ChoiceField(
        label="Game",
        choices=lambda: [(game.key, game.title) for game in games.all_games()],
        initial=games.KEYS[0],
        widget=forms.RadioSelect,
    )
    host_password = forms.CharField(
        help_text="Whoever runs this server has it. Players who join need none.",
        strip=False,
        widget=forms.PasswordInput,
    )

    def __init__(self, posted: QueryDict | None = None) -> None:
        super().__init__(posted)
        if not host_password.asks_for_password():
            del self.fields[host_password.FIELD]


@require_safe
@never_cache
def front(request: HttpRequest) -> HttpResponse:
    return _front_page(request, CampaignForm())


@require_POST
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST)
    if not form.is_valid():
        return _front_page(request, form, status=400)
    try:
        host_password.require_may_create(request)
    except NotAllowed as refusal:
        form.add_error(host_password.FIELD, str(refusal))
        return _front_page(request, form, status=403)
    game = games.game(form.cleaned_data["system"])
    return take_seat(play.start_campaign(form.cleaned_data["name"], game))


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    game = games.chosen_game(request.POST.get("system", games.KEYS[0]))
    host_password.require_may_create(request)
    return take_seat(play.start_sample(game))


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


def take_seat(seat: Seat) -> HttpResponse:
    response = redirect(seat)
    cookies.admit(response, seat)
    return response


def _front_page(request: HttpRequest, form: CampaignForm, status: int = 200) -> HttpResponse:
    seats = cookies.seats_in(request.COOKIES)
    context = {"form": form, "seats": seats, "games": games.all_games()}
    response = render(request, "front.html", context, status=status)
    cookies.forget_others(response, request.COOKIES, seats)
    return response
