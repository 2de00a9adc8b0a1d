"""Planning and passing days, for tests."""

from urllib.parse import urlencode

from campaigns.log.triggers import game_tables
from cities.models import Block
from tests.support.crawling import visit


def stay(cast, character, block, days, descriptor=""):
    cast.gm.do("stay", who=[character], days=days, at=f"{cast.named(Block, block).pk}-{descriptor}")


def preview(cast, days, *answers):
    """The preview, with every decision given the first of `answers` that it offers."""
    query = {"days": days or ""}
    while True:
        page = visit(cast.gm, f"{cast.url('preview')}?{urlencode(query)}")
        choices = page.form().choices
        given = {name: answer for name in choices for answer in answers[::-1] if answer in choices[name]}
        if set(given) <= set(query):
            return page
        query |= given


def pass_days(cast, days, *answers):
    return cast.gm.do("pass_days", **preview(cast, days, *answers).form().values)


def pass_single_days(cast, days, *answers):
    """One at a time. Only a day that asks for a decision is previewed."""
    for _ in range(days):
        if cast.gm.post("pass_days", days=1, version=cast.version).status_code != 200:
            pass_days(cast, 1, *answers)


def contents():
    """Every game row, with ids replaced by their order, since PostgreSQL never hands out the same id twice."""
    order = {
        model: {pk: n for n, pk in enumerate(sorted(model._base_manager.values_list("pk", flat=True)))}
        for model in game_tables().values()
    }

    def plain(row, field):
        value = getattr(row, field.attname)
        return order.get(field.related_model, {}).get(value, value) if field.is_relation else value

    return {
        name: sorted(
            repr([plain(row, field) for field in model._meta.fields if not field.primary_key])
            for row in model._base_manager.all()
        )
        for name, model in game_tables().items()
    }
