from django.urls import path

from records.views import history, leaderboards, you

app_name = "records"

urlpatterns = [
    path("you/", you.you, name="you"),
    path("you/progress/", you.work_out_progress, name="work_out_progress"),
    path("records/", history.records, name="records"),
    path("history/", history.game_list, name="history"),
    path("history/<uuid:game_id>/", history.replay, name="replay"),
    path("history/<uuid:game_id>/review/", history.review, name="review"),
    path("games/<uuid:game_id>/review/", history.work_out_review, name="work_out_review"),
    path("leaderboards/", leaderboards.leaderboard, name="leaderboards"),
    path("games/<uuid:game_id>/delete-record/", history.delete_record, name="delete"),
]
