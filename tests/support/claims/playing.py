"""Seeded players, good and bad, who hand all that the site says to a `Reader`."""

import re
from random import Random

from games import moves
from games.board import explaining
from games.board.wording import PegNames
from games.models import Game, Player, RateLimitCount
from games.modes.lessons.course import LESSONS
from games.rules import read_code, write_row
from games.solver import make_puzzle
from tests.support import deductions
from tests.support.claims.brute_force import Facts, every_code
from tests.support.claims.of_steps import Reasoning
from tests.support.games import Guest, play_rows

HTMX = {"HX-Request": "true"}

# Each gives the next guess.


def coach(game, draw):
    return game.coachs_guess(game.used + 1)


def careful(game, draw):
    return draw.choice(game.left)


def unlucky(game, draw):
    return draw.choice([code for code in game.left if code != game.secret] or game.left)


def careless(game, draw):
    return tuple(draw.choices(game.rules.palette, k=game.rules.pegs))


def forgetful(game, draw):
    return draw.choice(game.left_after(draw.randint(0, game.used)))


def timid(game, draw):
    """It fits, with as few colours as can be."""
    return min(game.left, key=lambda code: len({*code}))


def stubborn(game, draw):
    """Plays as the coach does, but rows 2 and 3 are row 1 again."""
    return game.guesses[0] if game.used in (1, 2) else coach(game, draw)


def flustered(game, draw):
    """Never finds the code, and ends on a guess that cannot be it."""
    if game.used + 1 < game.rules.rows and len(game.left) > 1:
        return unlucky(game, draw)
    return draw.choice([code for code in game.left_after(0) if code not in game.left])


def knowing(game, draw):
    return game.secret


def parts(pattern, html):
    return re.findall(f"(?s){pattern}", html)


class Visitor:
    """One player, with one set of rules."""

    def __init__(self, reader, rules, seed=0):
        self.reader, self.rules, self.draw = reader, rules, Random(f"{rules.key} {seed}")
        self.browser, self.games = Guest(), []

    def play(self, strategy, *, secret=None, looks=False, asks=False, gives_up_at=None):
        game = self.deal(secret)
        Player.objects.update(beginner_games=3)  # so that each hint is put into words
        RateLimitCount.objects.all().delete()
        if len(self.games) == 1:
            self.read_board(self.browser.get("/"))
        if looks:
            game.code_was_seen = True
            self.read_board(self.browser.move("open-shield"))
        while not game.is_over:
            if asks:
                self.ask_the_coach()
            if game.used == gives_up_at:
                game.gave_up = True
                self.read_board(self.browser.move("give-up"))
            else:
                self.confirm(strategy(game, self.draw))
        self.read_review()

    def play_rows(self, secret, *guesses):
        """A game that is given up if those rows do not end it."""
        secret, *guesses = (read_code(code, self.rules) for code in (secret, *guesses))
        self.play(lambda game, draw: guesses[game.used], secret=secret, gives_up_at=len(guesses))

    def take_lesson(self, number, guess):
        lesson = LESSONS[number]
        secret, *rows = (read_code(code, self.rules) for code in (lesson.secret, *lesson.rows))
        self.game = Facts(self.rules, secret, tuple(rows))
        page = self.browser.post("/lessons/", {"number": number}, follow=True)
        self.read(parts('id="lesson-title">.*?<p>(.*?)</p>', page.text))
        self.browser.game = Game.objects.get(pk=parts('data-game="(.*?)"', page.text)[0])
        self.confirm(guess)

    def solve_puzzle(self, level, seed):
        puzzle = make_puzzle(level, seed)
        guesses = tuple(guess for guess, _hint in puzzle.history)
        game = self.game = Facts(self.rules, puzzle.answer, guesses, draft=guesses[-1][::-1])
        game.steps = Reasoning(game)
        page = self.browser.get("/puzzles/", {"level": level, "seed": seed}, follow=True)
        self.read_board(page)
        (address,) = parts('action="([^"]*)place/"', page.text)
        row = {"row": 0, "pegs": write_row(game.draft), "pinned": "." * self.rules.pegs}
        self.read_board(self.browser.post(f"{address}check/", row, headers=HTMX))
        self.read_steps(lambda: self.browser.post(f"{address}explain-step/", headers=HTMX))

    def play_unread(self, strategy, *, gives_up_at=None):
        """Quickly, for the sake of the chart."""
        game = self.deal()
        while not game.is_over and game.used != gives_up_at:
            game.guesses += (strategy(game, self.draw),)
        stored = play_rows(self.browser.game, *map(write_row, game.guesses))
        if not game.is_over:
            game.gave_up = True
            moves.give_up(game=stored)

    def deal(self, secret=None):
        secret = secret or self.draw.choice(every_code(self.rules))
        self.game = Facts(self.rules, secret, earlier_games=[*self.games])
        self.game.steps = Reasoning(self.game)
        self.games.append(self.game)
        self.browser.deal(write_row(secret), self.rules)
        return self.game

    def place(self, pegs):
        self.game.draft = pegs
        self.browser.place(write_row(pegs), row=self.game.used + 1)

    def confirm(self, guess):
        game = self.game
        game.draft = guess
        if guess in game.guesses:
            self.place(guess)
            self.read_board(self.browser.get("/"))
        answer = self.browser.confirm(write_row(guess), row=game.used + 1, stamp=2**40)
        if "is-refusal" not in answer.text:
            game.guesses += (guess,)
        self.read_board(answer)

    def ask_the_coach(self):
        game = self.game
        game.coached = True
        whole = forgetful(game, self.draw) if game.rules.repeats else careless(game, self.draw)
        for pegs in (whole, (*whole[:2], *[None] * (game.rules.pegs - 2))):
            self.place(pegs)
            self.read_board(self.browser.move("check-row"))
        game.draft = game.coachs_guess(game.used + 1)
        self.read_board(self.browser.move("suggest"))
        self.read_steps(lambda: self.browser.move("explain-step"))

    def read_steps(self, ask):
        while True:
            self.game.steps.begin_step()
            self.read_board(answer := ask())
            if "data-is-a-step" not in answer.text:
                return

    def read(self, texts):
        for text in texts:
            self.reader.read(text, self.game)

    def read_board(self, answer):
        html = answer.text
        (status,) = parts(r'(?:id="message"|innerHTML:#message")>(.*?)\n</span>', html)
        counted = (self.browser.get(url).text for url in parts('hx-get="(.*?)"', status))
        self.read([status, *counted])
        for tip in parts(r'(?:id="tip"[^>]*|innerHTML:#tip")>(.*?)</div>', html):
            self.read(parts("<p>(.*?)</p>", tip))
        for card in parts(r'<details class="board-ending(.*?)</details>', html):
            self.read(parts("<(?:h2|p)>(.*?)</(?:h2|p)>", card))
            self.read(self.browser.get(url).text for url in parts('hx-get="(.*?)"', card))
        self.game.row = 0

    def read_review(self):
        game = self.game
        html = self.browser.post(f"/games/{self.browser.game.pk}/review/", follow=True).text
        (verdict,) = parts('<section class="card review-verdict">(.*?)</section>', html)
        self.read(parts("<(?:h2|p)>(.*?)</(?:h2|p)>", verdict))
        labels = parts(r'role="group" aria-label="(Row .*?)"', html)
        cards = parts(r"data-about=(.*?)Open on the analysis board", html)
        for row, label, card in zip(game.rows, labels, cards, strict=True):
            game.row = row
            mark = re.search("(?:Best|Slip|Blunder)$", label)
            self.read([f"Mark: {mark[0] if mark else 'none'}."])
            self.read(parts("<(?:h2|p)>(?!<a )(.*?)</(?:h2|p)>", card))
            self.read(parts('<div class="findings-guess">(.*?)</div>', card))
            self.read(parts('aria-label="(Hole .*?)"', card))
            for what, sign in (("Listed", ""), ("Standing out", 'stands-out" role="group" ')):
                if codes := parts(f'{sign}aria-label="Code: (.*?)"', card):
                    self.read([f"{what}: " + ", ".join(f"[{code}]" for code in codes)])

    def read_you(self):
        while "Work out" in (html := self.browser.get("/you/").text):
            self.browser.post("/you/progress/", {"rules": self.rules.key})
        (totals,) = parts('<section class="card">(.*?)</section>', html)
        self.read(parts("<(?:dl|p) [^>]*>(.*?)</(?:dl|p)>", totals.replace("<dd>", " ")))
        chart = "".join(parts('<section class="card progress"(.*?)</section>', html))
        ticks = parts(r'<text x="-4" y="(\d+)"[^>]*>(\d+)<', chart)
        (bottom, low), *_others, (top, high) = (map(int, tick) for tick in ticks)
        heights = parts(r",(\d+)", "".join(parts('<polyline points="(.*?)"', chart)))
        self.game.line = [low + (high - low) * (bottom - int(y)) / (bottom - top) for y in heights]
        self.read(parts(r"<(?:h2|p|dl)\b[^>]*>(.*?)</(?:h2|p|dl)>", chart))

    def take_a_name(self):
        player = self.browser.deal().player
        self.browser.post(f"/players/{player.pk}/", {"name": "Otter", "on_leaderboards": "on"})

    def read_leaderboard(self):
        while "Work out" in (html := self.browser.get("/leaderboards/").text):
            pass
        self.read(parts(r"<p\b[^>]*>(.*?)</p>", html.partition("<main")[2]))


def read_steps(reader, rules, seed):
    """All the steps of a position, as the coach words them."""
    history, steps = deductions.explained(rules, seed)
    secret = next(code for code in every_code(rules) if _gives(rules, code, history))
    game = Facts(rules, secret, tuple(guess for guess, _hint in history))
    game.steps = Reasoning(game)
    for step in steps:
        game.steps.begin_step()
        reader.read(explaining.in_words(step, PegNames("colours")), game)


def _gives(rules, code, history):
    return all(deductions.hint_for(rules, code, guess) == hint for guess, hint in history)
