from django.urls import path

from games.modes.computer import views

urlpatterns = [
    path("games/<uuid:game_id>/take-back/", views.take_back, name="take_back"),
    path("games/<uuid:game_id>/change-code/", views.change_code, name="change_code"),
]
