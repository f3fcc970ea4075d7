from django.urls import include, path

from games.modes.rooms.team import views as team
from games.modes.rooms.views import cheering, claiming, entering, leading, news, results, showing

in_a_room = [
    path("", entering.show, name="room"),
    path("screen/", entering.big_screen, name="room_screen"),
    path("players/", leading.about, name="room_players"),
    path("settings/", leading.choose_game, name="room_settings"),
    path("seats/<int:number>/", leading.change_seat, name="room_seat"),
    path("results/", results.show, name="room_results"),
    path("results.csv", results.download, name="room_csv"),
    path("claim/", claiming.ask, name="room_claim"),
    path("unclaim/", claiming.withdraw, name="room_unclaim"),
    path("claims/", claiming.answer, name="room_claims"),
    path("open/", leading.open_again, name="room_open"),
    path("delete/", leading.delete, name="room_delete"),
    path("start/", leading.start_round, name="room_start"),
    path("end/", leading.end_round, name="room_end"),
    path("pass/", leading.pass_the_turn, name="room_pass"),
    path("pass-choice/", team.pass_the_choice, name="room_pass_choice"),
    path("show/", showing.show_a_board, name="room_show"),
    path("emoji/", cheering.send_emoji, name="room_emoji"),
    path("draw/", leading.draw_the_secret, name="room_draw"),
    path("computer/", leading.add_computer, name="room_computer"),
    path("remove/", leading.remove, name="room_remove"),
    path("let-back/", leading.let_back, name="room_let_back"),
    path("make-host/", leading.make_host, name="room_make_host"),
    path("leave/", leading.leave, name="room_leave"),
]

urlpatterns = [
    path("rooms/", entering.open_or_find, name="rooms"),
    path("rooms/news/<uuid:token>/", news.news, name="room_news"),
    path("rooms/awards/<uuid:token>/", cheering.work_on_awards, name="room_awards"),
    path("rooms/<str:key>/", include(in_a_room)),
    path("games/<uuid:game_id>/propose/", team.propose, name="propose"),
]
