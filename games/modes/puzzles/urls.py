from django.urls import include, path

from games.modes.puzzles.views import choosing, solving

moves = [
    path("place/", solving.place_pegs, name="puzzle_place"),
    path("note/", solving.make_note, name="puzzle_note"),
    path("check/", solving.check_code, name="puzzle_check"),
    path("explain-step/", solving.explain_step, name="puzzle_step"),
    path("give-up/", solving.give_up, name="puzzle_give_up"),
    path("again/", solving.start_again, name="puzzle_again"),
]

urlpatterns = [
    path("", choosing.new_puzzle, name="puzzles"),
    path("today/", choosing.puzzle_of_the_day, name="puzzle_of_the_day"),
    path("sheet/", choosing.sheet, name="puzzle_sheet"),
    path("<int:level>/<str:rows>/", solving.show, name="puzzle"),
    path("<int:level>/<str:rows>/<uuid:attempt_id>/", include(moves)),
]
