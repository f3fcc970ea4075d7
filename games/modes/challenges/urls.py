from django.urls import path

from games.modes.challenges import sender, views

urlpatterns = [
    path("challenges/", views.overview, name="challenges"),
    path("challenges/<str:token>/", views.show, name="challenge"),
    path("challenges/<str:token>/friends/", sender.poll, name="poll"),
    path("challenges/<str:token>/name/", sender.sign, name="sign_challenge"),
    path("challenges/<str:token>/link/", sender.withdraw, name="withdraw"),
    path("challenges/<str:token>/remove/", sender.remove_friend, name="remove_friend"),
    path("games/<uuid:game_id>/send/", views.send, name="send"),
    path("games/<uuid:game_id>/send-back/", views.send_back, name="send_back"),
    path("board/<uuid:game_id>/name/", views.rename_friend, name="rename_friend"),
]
