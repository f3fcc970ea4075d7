"""The admin's filters by rules. They work on the stored key, so on custom boards too."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.board import wording
from games.rules.presets import PRESETS


def _presets_with(**choices: object) -> Q:
    keys = [
        rules.key
        for rules, preset in PRESETS.items()
        if all(getattr(preset, name) == choice for name, choice in choices.items())
    ]
    return Q(rules_key__in=keys)


class RulesFilter(admin.SimpleListFilter):
    options: ClassVar[dict[Any, Any]]

    def condition(self, choice: str) -> Q:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[Any, str]]:
        return self.options.items()

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        choice = self.value()
        if choice is None:
            return queryset
        return (
            queryset.filter(self.condition(choice)) if choice in self.options else queryset.none()
        )


class TypeFilter(RulesFilter):
    title = _("type")
    parameter_name = "type"
    options = {**wording.TYPES, "custom": wording.CUSTOM}

    def condition(self, choice: str) -> Q:
        return ~_presets_with() if choice == "custom" else _presets_with(type=choice)


class LevelFilter(RulesFilter):
    title = _("level")
    parameter_name = "level"
    options = wording.LEVELS

    def condition(self, choice: str) -> Q:
        return _presets_with(level=choice)


class OptionFilter(RulesFilter):
    options = {"yes": _("Yes"), "no": _("No")}
    is_on: ClassVar[Q]

    def condition(self, choice: str) -> Q:
        return self.is_on if choice == "yes" else ~self.is_on


class RepeatsFilter(OptionFilter):
    title = _("repeated colours")
    parameter_name = "repeats"
    is_on = ~Q(rules_key__contains="-distinct")


class ExtraColourFilter(OptionFilter):
    title = _("extra colour")
    parameter_name = "extra_colour"
    is_on = _presets_with(extra_colour=True)


class EmptyFilter(OptionFilter):
    title = _("empty hole")
    parameter_name = "empty"
    is_on = Q(rules_key__contains="-empty")


class AlignedFilter(OptionFilter):
    title = _("aligned hints")
    parameter_name = "aligned"
    is_on = Q(rules_key__contains="-aligned")


class StrictFilter(OptionFilter):
    title = _("strict guesses")
    parameter_name = "strict"
    is_on = Q(rules_key__contains="-strict")


RULES_FILTERS = (
    *(TypeFilter, LevelFilter, RepeatsFilter, ExtraColourFilter),
    *(EmptyFilter, AlignedFilter, StrictFilter),
)
