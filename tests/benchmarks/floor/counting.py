"""The floor's settings, on a site that says how many queries an answer took if it is asked to."""

from django.db import connection

from tests.benchmarks.floor.settings import *  # noqa: F403
from tests.benchmarks.floor.settings import MIDDLEWARE as SITE_MIDDLEWARE

HEADER = "Count-Queries"
MIDDLEWARE = [f"{__name__}.count_queries", *SITE_MIDDLEWARE]


def count_queries(get_response):
    def middleware(request):
        if HEADER not in request.headers:
            return get_response(request)
        queries = []

        def note(execute, sql, *rest):
            queries.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            response = get_response(request)
        response[HEADER] = len(queries)
        return response

    return middleware
