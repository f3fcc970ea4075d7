"""Every route of the site, such as "/games/<uuid:game_id>/place/"."""

from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver

ROUTES = sorted(
    {
        simplify_regex(pattern)
        for _view, pattern, *_names in extract_views_from_urlpatterns(get_resolver().url_patterns)
    }
)
