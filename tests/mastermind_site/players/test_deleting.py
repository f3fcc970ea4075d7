import pytest

from games.models import Game, Player
from records.models import Record
from tests.support.games import win, words


def remove(guest, player):
    return words(
        guest.post(
            f"/players/{player.pk}/remove/", {"name": f" {player.name.upper()}"}, follow=True
        )
    )


def test_deleting_asks_for_the_name_and_deletes_only_that_players_games(guest, otter, fox):
    kept, _gone = win(otter, 2), win(fox, 3)
    question = words(guest.get(f"/players/{fox.pk}/remove/"))
    assert ("Delete Fox" in question, "They have: 1 finished game." in question) == (True, True)
    for typed in ({}, {"name": "Otter"}):
        assert guest.post(f"/players/{fox.pk}/remove/", typed).status_code == 400
    assert "Fox is deleted." in remove(guest, fox)
    assert {game.player for game in Game.objects.all()} == {otter}
    assert (Record.objects.get().game, guest.playing) == (kept, "Otter")


def test_without_its_first_player_a_device_keeps_the_others_and_takes_more(guest, otter, fox):
    game = win(fox, 2)
    remove(guest, otter)
    assert (guest.playing, guest.game_on_board) == ("Fox", game)
    guest.switch_to(guest.add_player("Otter"))
    assert (guest.playing, Player.objects.count()) == ("Otter", 2)


@pytest.mark.parametrize("order", [1, -1], ids=["first one first", "first one last"])
def test_without_its_last_player_a_device_is_a_newcomers(guest, otter, fox, order):
    win(otter, 2)
    for player in [otter, fox][::order]:
        remove(guest, player)
    assert (guest.playing, Game.objects.count()) == ("Guest", 0)
    guest.game = Player(token_hash=otter.token_hash).first_game()
    assert (guest.place("1...").status_code, guest.game_on_board.draft_pegs) == (200, "1...")
