from games.limits import Limit

ROOMS = Limit("rooms opened from one address", times=300, minutes=10)
WRONG_KEYS = Limit("wrong room keys from one address", times=300, minutes=10, is_on_reading=True)
PROPOSALS = Limit("proposals by one player", times=60, minutes=1)
EMOJI = Limit("emoji from one seat", times=60, minutes=1)
