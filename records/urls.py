from django.urls import path

from records.views import daily, leaderboards, own

app_name = "records"

urlpatterns = [
    path("records/", own.records, name="records"),
    path("history/", own.game_list, name="history"),
    path("history/<uuid:game_id>/", own.replay, name="replay"),
    path("history/<uuid:game_id>/review/", own.review, name="review"),
    path("games/<uuid:game_id>/review/", own.work_out_review, name="work_out_review"),
    path("statistics/", own.statistics, name="statistics"),
    path("daily/", daily.today, name="daily"),
    path("daily/<uuid:game_id>/", daily.day_results, name="day_results"),
    path("leaderboards/", leaderboards.leaderboard, name="leaderboards"),
    path("games/<uuid:game_id>/delete-record/", own.delete_record, name="delete"),
]
