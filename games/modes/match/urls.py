from django.urls import path

from games.modes.match import views

urlpatterns = [
    path("games/<uuid:game_id>/ready/", views.hand_over, name="ready"),
    path("games/<uuid:game_id>/concede/", views.concede, name="concede"),
    path("games/<uuid:game_id>/start-over/", views.start_over, name="start_over"),
]
