from games import coach, moves
from records.models import Record
from tests.support.games import play_rows, words


def review(guest, game):
    return words(guest.post(f"/games/{game.pk}/review/", follow=True))


def test_a_review_has_figures_and_a_sentence_for_each_row_and_costs_no_record(guest):
    game = play_rows(guest.deal(secret="2345"), "1123", "1111", "1111", "2345")
    page = review(guest, game)
    assert "1,296 → 222" in page
    assert "Row 1 This could have been the secret, and it split the codes well. Skill 100" in page
    assert "Row 3 Row 1 had already ruled out red in hole 1. Skill 0 Luck 50" in page
    assert "codes that still fitted, and the right one." in page
    assert Record.objects.get().game == game


def test_a_review_is_computed_once(guest, monkeypatch):
    game = play_rows(guest.deal(), "1122", "1234")
    first = review(guest, game)
    monkeypatch.delattr(coach, "review")
    assert review(guest, game) == first


def test_a_game_in_play_has_no_review_and_one_with_no_rows_says_so(guest):
    game = guest.deal()
    assert guest.post(f"/games/{game.pk}/review/").status_code == 404
    assert "No row was played" in review(guest, moves.give_up(game=game))
