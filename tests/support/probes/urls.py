import threading
from itertools import repeat

from django.db import connection
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.http import HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from games import slow
from mastermind_site.serving import front
from mastermind_site.urls import *  # noqa: F403
from mastermind_site.urls import urlpatterns as site

QUEUES = {queue.name: queue for queue in slow.QUEUES}

released = threading.Event()
counts = {"asked": [], "held": [], "streaming": [], "looks": []}


def count_looks(execute, sql, *others):
    if sql.startswith("SELECT id, version FROM games_room"):
        counts["looks"].append(1)
    return execute(sql, *others)


@receiver(connection_created)
def watch_queries(connection, **signal):
    if count_looks not in connection.execute_wrappers:
        connection.execute_wrappers.append(count_looks)


def hold(request, name):
    """Takes a turn in that queue until `release`."""
    counts["asked"].append(name)
    connection.ensure_connection()
    slow.wait_for_turn(QUEUES[name])
    connection.ensure_connection()
    counts["held"].append(name)
    released.wait()
    return HttpResponse("done")


@csrf_exempt
def block(request):
    """Keeps its quick thread until `release`, as one that waits for a locked database does."""
    counts["asked"].append("block")
    released.wait()
    return HttpResponse("done")


def release(request):
    released.set()
    return HttpResponse()


def reset(request):
    released.clear()
    counts["asked"].clear(), counts["held"].clear()
    front.PATIENCE_SECONDS = float(request.GET["patience"])
    return HttpResponse()


def count(request):
    return JsonResponse({name: len(found) for name, found in counts.items()})


def endless(request):
    def blocks():
        counts["streaming"].append(1)
        try:
            yield from repeat(b"x" * 50_000)
        finally:
            counts["streaming"].pop()

    slow.wait_for_turn(slow.BULK)
    return StreamingHttpResponse(blocks())


@csrf_exempt
def echo(request, rest):
    body = request.body.decode()
    if "slow" in request.GET:
        slow.wait_for_turn(slow.SOLVER)
    meta = {name: value for name, value in request.META.items() if isinstance(value, str)}
    return JsonResponse({**meta, "rest": rest, "body": body, "scheme": request.scheme})


urlpatterns = [
    path("probe/hold/<name>/", hold),
    path("probe/block/", block),
    path("probe/release/", release),
    path("probe/reset/", reset),
    path("probe/count/", count),
    path("probe/endless/", endless),
    path("probe/echo/<path:rest>", echo),
    *site,
]
