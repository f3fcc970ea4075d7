from django.urls import path

from games.modes.practice import views

urlpatterns = [
    path("", views.play_on, name="play_on"),
    path("from/<uuid:game_id>/", views.try_again, name="try_again"),
    path("blunders/", views.find_blunders, name="find_blunders"),
    path("<uuid:game_id>/", views.show_board, name="practice"),
    path("<uuid:game_id>/marks/<int:rows>/", views.marks, name="practice_marks"),
]
