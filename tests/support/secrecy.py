import re


def anonymous(response, guest):
    """All of a response, less its ids and its tokens."""
    headers = {name: value for name, value in response.items() if name != "Expires"}
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    if "csrftoken" in cookies:
        cookies["csrftoken"] = "TOKEN"
    text = f"{response.status_code} {headers} {cookies} {response.text}"
    text = text.replace(str(guest.game.pk), "ID").replace(guest.token, "TOKEN")
    # On PostgreSQL the next player has a new id, even after a rollback.
    text = re.sub(r'(name="as_player" value="|as_player=|/players/)\d+', r"\1PLAYER", text)
    return re.sub(r'(name="csrfmiddlewaretoken" value=")\w+', r"\1TOKEN", text)
