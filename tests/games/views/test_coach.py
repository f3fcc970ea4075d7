import subprocess
import sys

import pytest

from games import limits, moves
from games.models import RateLimitCount
from games.rules import Rules
from records.models import LeaderboardEntry, Record
from tests.support.games import deal, everything_stored, fresh, hide, play_rows, status_of
from tests.support.server import ROOT, environment

QUESTIONS = ["codes-left", "check-row", "suggest"]


def test_once_asked_the_codes_left_follow_each_row(guest):
    guest.deal(secret="3632")
    assert status_of(guest.move("codes-left")) == "1,296 codes left."
    counted = f"/board/{guest.game.pk}/codes-left/1/"
    assert guest.get(counted).status_code == 404
    assert f'hx-get="{counted}"' in guest.confirm("1122").text
    assert guest.get(counted).text == "256 codes left."
    assert status_of(guest.get("/")) == "Row 1: 1 black, 0 white. 256 codes left."


@pytest.mark.parametrize(
    ("pegs", "verdict"),
    [
        ("3632", "Your row fits every hint: it could be the code."),
        ("55..", "The pegs that you have placed could all be right."),
        ("5555", "Your row cannot be the code: it does not fit the pins of row 1."),
        ("1555", "Your row cannot be the code: it does not fit the pins of row 2."),
    ],
)
def test_check_my_row(guest, pegs, verdict):
    play_rows(guest.deal(secret="3632"), "1122", "1344")
    guest.place(pegs, row=3)
    assert status_of(guest.move("check-row")) == verdict


def test_checking_a_row_with_repeats_and_one_with_no_pegs(guest):
    game = guest.deal(rules=Rules(4, 6, repeats=False))
    assert status_of(guest.move("check-row")) == "Place a peg in row 1 first."
    assert not fresh(game).helped
    guest.place("11..")
    assert "repeats a colour, and this code does not" in status_of(guest.move("check-row"))


def test_a_suggestion_fills_the_row_and_is_the_same_for_any_secret(guest):
    suggested = set()
    for secret in ("1234", "4321"):
        game = play_rows(guest.deal(secret=secret), "1122")
        assert status_of(guest.move("suggest")).startswith("The coach suggests")
        suggested.add(fresh(game).draft_pegs)
        guest.move("give-up")
    assert len(suggested) == 1
    assert "." not in suggested.pop()


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_helped_game_sets_no_record_and_is_a_loss_on_the_leaderboards(guest, ann, question):
    guest.game = deal(ann)
    guest.sign_in()
    guest.place("1...")
    guest.move(question)
    assert "with help: no record" in status_of(guest.confirm("1234"))
    assert (Record.objects.count(), LeaderboardEntry.objects.get().average) == (0, 13)


def test_in_a_match_the_coach_concedes_all_the_rows_and_one_more(guest):
    hide(guest.start_match(auto_score=True))
    guest.move("codes-left")
    assert "Ann gets 11 points." in status_of(guest.confirm("1234"))


@pytest.mark.parametrize("question", QUESTIONS)
def test_after_the_end_or_past_the_limit_the_coach_changes_nothing(guest, question):
    moves.give_up(game=guest.deal())
    before = everything_stored()
    assert status_of(guest.move(question)) == "That game is already over."
    RateLimitCount.objects.update(count=limits.COACH_REQUESTS.times)
    assert guest.move(question).status_code == 429
    assert everything_stored() == before


def test_the_site_starts_without_numpy(tmp_path):
    program = (
        "import sys, mastermind_site.wsgi, mastermind_site.urls; print('numpy' in sys.modules)"
    )
    run = {"cwd": ROOT, "env": environment(tmp_path), "text": True}
    assert subprocess.check_output([sys.executable, "-c", program], **run).strip() == "False"


def test_codes_are_not_counted_in_a_game_that_has_had_no_help(guest):
    guest.deal()
    guest.confirm("1122")
    assert guest.get(f"/board/{guest.game.pk}/codes-left/1/").status_code == 404
