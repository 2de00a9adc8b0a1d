"""What is always true of texts."""

from collections.abc import Iterator

from campaigns.log.invariants import Breach, change_among, change_to, change_to_id, invariant
from campaigns.models import Campaign, Picture
from journal.models import Evening, Page
from journal.queries.embeds import embedded_in
from journal.queries.prose import HOLDERS, linking_columns
from journal.text import embeds


@invariant
def pictures_in_texts_exist(campaign: Campaign) -> Iterator[Breach]:
    present = set(Picture.objects.filter(campaign=campaign).values_list("pk", flat=True))
    columns_by_model = {Page: ["text"]} | {model: linking_columns(model) for model in HOLDERS.values()}
    for model, columns in columns_by_model.items():
        for pk, text in embedded_in(campaign, model, columns):
            for picture_id in embeds.ids_in(text) - present:
                causes = [
                    change_to_id(model._meta.db_table, pk, *columns),
                    change_to_id(Picture._meta.db_table, picture_id),
                ]
                yield Breach("a text would lose its picture", causes)


@invariant
def one_evening_is_open(campaign: Campaign) -> Iterator[Breach]:
    if Evening.objects.filter(campaign=campaign, last_event=None).count() > 1:
        yield Breach("there would be two plans for tonight", [change_among(Evening)])


@invariant
def private_pages_have_no_readers(campaign: Campaign) -> Iterator[Breach]:
    private = Page.objects.filter(campaign=campaign, audience=Page.Audience.PRIVATE)
    for page in private.filter(readers__isnull=False).without_text().distinct():
        causes = [change_to(page, "audience"), change_among(Page.readers.through, page_id=page.pk)]
        yield Breach(f"“{page.title}” would be private and still have readers", causes)
