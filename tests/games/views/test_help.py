def test_the_help_tells_of_explained_steps_and_of_rooms(guest):
    page = guest.get("/help/").text
    assert "<dt>Explain a step</dt>" in page
    assert "<dt>Rooms</dt>" in page
