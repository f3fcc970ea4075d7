from django.urls import path

from mastermind_site.players import views

app_name = "players"

urlpatterns = [
    path("add/", views.add, name="add"),
    path("<int:number>/", views.change, name="change"),
    path("<int:number>/switch/", views.switch, name="switch"),
    path("<int:number>/remove/", views.remove, name="remove"),
]
