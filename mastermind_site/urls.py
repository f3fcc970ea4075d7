from django.urls import include, path

from mastermind_site import errors, views

urlpatterns = [
    path("", include("games.urls")),
    path("join/", views.join, name="join"),
    path("favicon.ico", views.favicon),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
