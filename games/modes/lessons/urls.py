from django.urls import path

from games.modes.lessons import views

urlpatterns = [path("", views.start, name="start_lesson")]
