from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("sheets.api.urls")),
    path("", include("sheets.views.urls")),
]

handler400 = "sheets.views.errors.bad_request"
handler404 = "sheets.views.errors.not_found"
handler500 = "sheets.views.errors.server_error"
