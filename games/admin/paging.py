"""Paging for the admin's lists, which would otherwise count a million rows to show fifty."""

from typing import Any

from django.core.paginator import Paginator
from django.utils.functional import cached_property

ROWS_AHEAD = 1000


class AtLeast(int):
    def __str__(self) -> str:
        return f"{self:d}+"


class LookAheadPaginator(Paginator):  # type: ignore[type-arg]
    """Counts only some way past the page asked for. Later pages appear as one nears them."""

    def __init__(self, *args: Any, page: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.most = page * self.per_page + ROWS_AHEAD

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        counted = rows.order_by().values("pk")[: self.most + 1].count()
        return AtLeast(self.most) if counted > self.most else int(counted)
