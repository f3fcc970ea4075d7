from games.limits import Limit

CHALLENGES = Limit("challenges from one address", times=300, minutes=5)
