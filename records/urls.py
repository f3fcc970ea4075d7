from django.urls import path

from records import views

app_name = "records"

urlpatterns = [
    path("records/", views.records, name="records"),
    path("history/", views.game_list, name="history"),
    path("history/<uuid:game_id>/", views.replay, name="replay"),
    path("history/<uuid:game_id>/review/", views.review, name="review"),
    path("games/<uuid:game_id>/review/", views.work_out_review, name="work_out_review"),
    path("statistics/", views.statistics, name="statistics"),
    path("leaderboards/", views.leaderboard, name="leaderboards"),
    path("games/<uuid:game_id>/delete-record/", views.delete_record, name="delete"),
]
