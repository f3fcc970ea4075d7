from django.urls import path

from games.modes.daily import views

urlpatterns = [
    path("daily/", views.today, name="daily"),
    path("daily/<uuid:game_id>/", views.day_results, name="day_results"),
]
