from django.urls import path

from records.views import game, history, leaderboards, you

app_name = "records"

urlpatterns = [
    path("you/", you.you, name="you"),
    path("you/progress/", you.work_out_progress, name="work_out_progress"),
    path("records/", history.records, name="records"),
    path("history/", history.game_list, name="history"),
    path("history/<uuid:game_id>/", game.show, name="game"),
    path("history/<uuid:game_id>/review/", game.kept_link),
    path("games/<uuid:game_id>/review/", game.work_out_review, name="work_out_review"),
    path("leaderboards/", leaderboards.leaderboard, name="leaderboards"),
    path("games/<uuid:game_id>/delete-record/", history.delete_record, name="delete"),
]
