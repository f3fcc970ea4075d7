from django.urls import path

from games.modes.challenges import views

urlpatterns = [
    path("challenges/", views.overview, name="challenges"),
    path("challenges/<str:token>/", views.show, name="challenge"),
    path("challenges/<str:token>/friends/", views.poll, name="poll"),
    path("games/<uuid:game_id>/send/", views.send, name="send"),
]
