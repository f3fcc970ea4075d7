from django.urls import include, path

from games.views import (
    analysis,
    board,
    calendar,
    coach,
    codemaker,
    ending,
    help,
    notes,
    places,
    setup,
)

app_name = "games"

moves = [
    path("place/", board.place_pegs, name="place"),
    path("confirm/", board.confirm_row, name="confirm"),
    path("note/", notes.make_note, name="note"),
    path("tip/", notes.see_tip, name="tip"),
    path("confirm-code/", codemaker.confirm_code, name="confirm_code"),
    path("place-pins/", codemaker.place_pins, name="place_pins"),
    path("confirm-hints/", codemaker.confirm_hints, name="confirm_hints"),
    path("codes-left/", coach.codes_left, name="codes_left"),
    path("check-row/", coach.check_row, name="check_row"),
    path("suggest/", coach.suggest, name="suggest"),
    path("explain-step/", coach.explain_step, name="explain_step"),
    path("open-shield/", board.open_shield, name="open_shield"),
    path("close-shield/", board.close_shield, name="close_shield"),
    path("give-up/", board.give_up, name="give_up"),
    path("next/", board.next_game, name="next"),
    path("resume/", board.resume_game, name="resume"),
]

analysing = [
    path("", analysis.show, name="analysis"),
    path("place/", analysis.place, name="analysis_place"),
    path("confirm/", analysis.confirm, name="analysis_confirm"),
    path("paste/", analysis.paste, name="analysis_paste"),
    path("rules/", analysis.choose_rules, name="analysis_rules"),
    path("symbols.css", analysis.symbols_style, name="analysis_symbols"),
]

urlpatterns = [
    path("", board.show_board, name="board"),
    path("board/<uuid:game_id>/", board.show_own_board, name="own_board"),
    path("games/<uuid:game_id>/", include(moves)),
    path("board/<uuid:game_id>/comment/", ending.coachs_comment, name="coachs_comment"),
    path(
        "board/<uuid:game_id>/codes-left/<int:rows>/",
        coach.codes_left_after,
        name="codes_left_after",
    ),
    path("play/", places.play, name="play"),
    path("together/", places.together, name="together"),
    path("learn/", places.learn, name="learn"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("analysis/", include(analysing)),
    path("new/", setup.new_game, name="new"),
    path("settings/", setup.settings, name="settings"),
    path("help/", help.show_help, name="help"),
    path("", include("games.modes.match.urls")),
    path("", include("games.modes.computer.urls")),
    path("", include("games.modes.daily.urls")),
    path("", include("games.modes.challenges.urls")),
    path("", include("games.modes.rooms.urls")),
    path("practice/", include("games.modes.practice.urls")),
    path("lessons/", include("games.modes.lessons.urls")),
    path("puzzles/", include("games.modes.puzzles.urls")),
]
