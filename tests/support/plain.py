"""A second scorer, which works as a person does and shares nothing with `games.rules`."""


def plain_score(secret, guess):
    black = white = 0
    hidden, guessed = [], []
    for hole in range(len(secret)):
        if secret[hole] == guess[hole]:
            black += 1
        else:
            hidden.append(secret[hole])
            guessed.append(guess[hole])
    for peg in guessed:
        if peg in hidden:
            hidden.remove(peg)
            white += 1
    return black, white


def plain_pins(secret, guess):
    """Aligned pins, as text."""
    pins = ["b" if hidden == peg else "." for hidden, peg in zip(secret, guess, strict=True)]
    unmatched = [hidden for hidden, pin in zip(secret, pins, strict=True) if pin == "."]
    for hole, peg in enumerate(guess):
        if pins[hole] == "." and peg in unmatched:
            unmatched.remove(peg)
            pins[hole] = "w"
    return "".join(pins)
