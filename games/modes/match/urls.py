from django.urls import path

from games.modes.match import views

urlpatterns = [
    path("games/<uuid:game_id>/ready/", views.hand_over, name="ready"),
    path("games/<uuid:game_id>/concede/", views.concede, name="concede"),
]
