import pytest
from playwright.sync_api import expect

from tests.support.games import guesses
from tests.support.plain import plain_score
from tests.support.table import PHONE

pytestmark = [pytest.mark.calm, pytest.mark.forward_only]


@pytest.mark.parametrize("javascript", [True, False], ids=["with JavaScript", "without"])
def test_the_coach_asks_once_and_then_helps(sit_down, javascript):
    phone = sit_down(**PHONE, java_script_enabled=javascript).deal("3632", rows=["1122"])
    phone.press("Coach")
    phone.press("Suggest a guess")
    phone.press("Cancel")
    assert not phone.stored.helped
    phone.press("Coach")
    phone.press("Suggest a guess")
    phone.agree()
    expect(phone.status).to_contain_text("The coach suggests")
    for question, said in [("Check my row", "our row"), ("Codes left", "256 codes left")]:
        phone.press("Coach")
        phone.press(question)
        expect(phone.status).to_contain_text(said)
    phone.press("Confirm row")
    expect(phone.status).to_contain_text("Row 2:")
    expect(phone.page.get_by_text("No record", exact=True)).to_be_visible()


def test_a_wrong_answer_to_the_computer_is_found_and_corrected(phone):
    def answer(*, mistake=False):
        played = guesses(phone.stored)
        black, white = plain_score("6656", played[-1])
        expect(phone.page.get_by_role("heading", name=f"row {len(played)}")).to_be_visible()
        for colour in ["black"] * black + ["white"] * (white + mistake):
            phone.press(f"Add {colour} pin")
        phone.press("Confirm hints")
        phone.expect_stored(lambda game: game.rows_used, len(played))

    phone.page.goto("/new/")
    phone.page.get_by_role("radio", name="Computer guesses").check()
    phone.press("Start game")
    expect(phone.status).to_contain_text("Think of a code")
    answer(mistake=True)
    while phone.stored.phase == "scoring":
        answer()
    expect(phone.status).to_contain_text("No code fits those answers")

    phone.type("6656")
    phone.press("Confirm code")
    expect(phone.status).to_contain_text(
        "Your answer to row 1 was wrong: it earns 0 black, 0 white"
    )
    phone.press("Take out white pin")
    while phone.stored.phase == "scoring":
        answer()
    expect(phone.status).to_contain_text("The computer found your code")
    expect(phone.group("Secret code: orange, orange, purple, orange")).to_be_visible()
