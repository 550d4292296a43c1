from django.urls import path

from sheets.archive.views import campaign, chapters, characters, chronicle, roster, transfer
from sheets.portraits import views as portraits

at_a_seat = [
    path("chronicle", chronicle.chronicle, name="chronicle"),
    path("session-<int:number>", chronicle.summary, name="summary"),
    path("start-session", chapters.start_session, name="start_session"),
    path("end-session-<int:number>", chapters.end_session, name="end_session"),
    path("write-session-<int:number>", chapters.write, {"kind": "session"}, name="write_session"),
    path("write-scene-<int:number>", chapters.write, {"kind": "scene"}, name="write_scene"),
    path("past", characters.past, name="past"),
    path("life", characters.life_story, name="life"),
    path("hall", characters.hall_of_the_departed, name="hall"),
    path("print", characters.paper, name="print"),
    path("campaign", campaign.settings, name="campaign"),
    path("rename", campaign.rename, name="rename_campaign"),
    path("close", campaign.set_closed, {"is_closed": True}, name="close_campaign"),
    path("reopen", campaign.set_closed, {"is_closed": False}, name="reopen_campaign"),
    path("delete", campaign.delete, name="delete_campaign"),
    path("export", transfer.export_campaign, name="export_campaign"),
    path("export-character", transfer.export_character, name="export_character"),
    path("import-character", roster.import_character, name="import_character"),
    path("roster", roster.roster, name="roster"),
    path("add-roster", roster.add_roster, name="add_roster"),
    path("roster.csv", roster.present, name="present_roster"),
    path("template.csv", roster.template, name="roster_template"),
    path("portrait", portraits.change, name="change_portrait"),
    path("portrait-<slug:character>-<slug:version>", portraits.image, name="portrait"),
]

urlpatterns = [path("import", transfer.import_campaign, name="import_campaign")]
