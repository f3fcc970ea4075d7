from django.contrib import admin
from django.urls import include, path

from mastermind_site import errors, views
from mastermind_site.players import link_views

urlpatterns = [
    path("", include("games.urls")),
    path("", include("records.urls")),
    path("players/", include("mastermind_site.players.urls")),
    path("link/", link_views.type_key, name="type_key"),
    path("link/<str:key>/", link_views.open_link, name="open_link"),
    path("accounts/", include("mastermind_site.accounts.urls")),
    # Django's "view on site" would lead staff from a game to a link that is meant for friends.
    path("admin/r/<path:content_type_id>/<path:object_id>/", admin.site.admin_view(views.nowhere)),
    path("admin/", admin.site.urls),
    path("join/", views.join, name="join"),
    path("privacy/", views.privacy, name="privacy"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("healthz", views.health),
    path("favicon.ico", views.favicon),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
