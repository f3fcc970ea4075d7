from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import Sum

BATCH = 500


def pins(secret: str, guess: str, *, aligned: bool) -> list[str]:
    """Scoring is repeated here, so that no later change to the rules can break this step."""
    spare = [hidden for hidden, peg in zip(secret, guess, strict=True) if hidden != peg]
    found = []
    for hidden, peg in zip(secret, guess, strict=True):
        found.append("b" if hidden == peg else "w" if peg in spare else ".")
        if found[-1] == "w":
            spare.remove(peg)
    return found if aligned else sorted(found)


def count_impossible(secret: str, guesses: list[str], *, aligned: bool, distinct: bool) -> int:
    told = [(guess, pins(secret, guess, aligned=aligned)) for guess in guesses]
    return sum(
        (distinct and len(set(guess)) < len(guess))
        or any(pins(guess, earlier, aligned=aligned) != hint for earlier, hint in told[:row])
        for row, guess in enumerate(guesses)
    )


def count_impossible_guesses(apps: StateApps, schema_editor: object) -> None:
    RoundEntry = apps.get_model("games", "RoundEntry")
    played = RoundEntry.objects.filter(strength="").exclude(rows="")
    columns = ("pk", "rows", "has_aligned_hints", "round__secret", "round__rules_key")
    counted = [
        RoundEntry(
            pk=pk,
            impossible_guesses=count_impossible(
                secret,
                [row.partition(":")[0] for row in rows.split()],
                aligned=aligned or "-aligned" in rules,
                distinct="-distinct" in rules,
            ),
        )
        for pk, rows, aligned, secret, rules in played.values_list(*columns)
    ]
    wrong = [entry for entry in counted if entry.impossible_guesses]
    RoundEntry.objects.bulk_update(wrong, ["impossible_guesses"], batch_size=BATCH)


def sum_up_matches(apps: StateApps, schema_editor: object) -> None:
    Round, RoundEntry, MatchResult = (
        apps.get_model("games", name) for name in ("Round", "RoundEntry", "MatchResult")
    )
    sums = (
        RoundEntry.objects.exclude(round__ended_at=None)
        .values_list("seat", "round__match")
        .annotate(Sum("points"), Sum("rows_shown"), Sum("impossible_guesses"))
    )
    results = {
        (seat, match): MatchResult(
            seat_id=seat, match=match, points=points, guesses=rows, impossible_guesses=wrong
        )
        for seat, match, points, rows, wrong in sums
    }
    hidden = Round.objects.exclude(ended_at=None).exclude(codemaker=None)
    for seat, match, points in hidden.values_list("codemaker", "match", "codemakers_points"):
        if points is not None:
            result = results.setdefault((seat, match), MatchResult(seat_id=seat, match=match))
            result.points += points
    MatchResult.objects.all().delete()
    MatchResult.objects.bulk_create(results.values(), batch_size=BATCH)


def find_hosts(apps: StateApps, schema_editor: object) -> None:
    """A closed room could lose its host for good. Now someone has to be able to open it."""
    Room = apps.get_model("games", "Room")
    for room in Room.objects.filter(host__player=None):
        people = room.seats.exclude(player=None).exclude(status="removed")
        if heir := people.order_by("-status", "seated_at").first():
            Room.objects.filter(pk=room.pk).update(host=heir)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_rooms_that_last"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (count_impossible_guesses, sum_up_matches, find_hosts)
    ]
