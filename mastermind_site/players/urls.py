from django.urls import path

from mastermind_site.players import link_views, views

app_name = "players"

urlpatterns = [
    path("add/", views.add, name="add"),
    path("face/", views.change_face, name="face"),
    path("link/", link_views.make_link, name="make_link"),
    path("<int:number>/", views.change, name="change"),
    path("<int:number>/switch/", views.switch, name="switch"),
    path("<int:number>/remove/", views.delete, name="delete"),
    path("<int:number>/data/", views.download_data, name="data"),
    path("<int:number>/devices/<int:device_id>/", views.take_off, name="take_off"),
]
