from django.urls import include, path

from sheets.archive import urls as archive
from sheets.views import bench, commands, front, joining, seats, table
from sheets.views.help import help_sheet

# Live regions are shared between seats, so they link relative to the seat's page. A page that
# shows them must therefore sit directly under it.
at_a_seat = [
    path("", table.table, name="table"),
    path("changes", table.changes, name="changes"),
    path("log-<int:before>", table.older_log, name="older_log"),
    path("do", commands.do, name="do"),
    path("preview", commands.preview, name="preview"),
    path("form", commands.form, name="form"),
    path("menu", table.menu, name="menu"),
    path("bench", bench.bench, name="bench"),
    path("help", help_sheet, name="help"),
    path("seats", seats.seats, name="seats"),
    path("seats/invite", seats.replace_invite, name="replace_invite"),
    path("seats/watch", seats.add_watcher, name="add_watcher"),
    path("seats/<slug:other>/revoke", seats.revoke, name="revoke"),
    path("seats/<slug:other>/replace", seats.replace_link, name="replace_link"),
    path("rejoins/<slug:rejoin>", seats.decide_rejoin, name="decide_rejoin"),
    *archive.at_a_seat,
]

urlpatterns = [
    path("", front.front, name="front"),
    path("healthz", front.healthz, name="healthz"),
    path("campaigns", front.new_campaign, name="new_campaign"),
    path("sample", front.sample, name="sample"),
    path("enter/<token>", joining.enter, name="enter"),
    path("join/<invite>", joining.join, name="join"),
    path("join/<invite>/again", joining.ask_to_rejoin, name="ask_to_rejoin"),
    path("join/<invite>/waiting", joining.rejoining, name="rejoining"),
    *archive.urlpatterns,
    path("table/<slug:campaign>/<slug:seat>/", include(at_a_seat)),
]
