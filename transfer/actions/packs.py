"""Merging a pack into a campaign, as one action."""

from django.db import IntegrityError

from campaigns.admin.site import site
from campaigns.log.action import GM, Action
from campaigns.log.invariants import breaches, first_new
from campaigns.models import Picture
from campaigns.viewer import Viewer
from characters.models import Character, Skill
from combat.actions import resizing
from journal.queries.prose import linking_columns
from journal.text.links import Link, plain_name
from rulebook.errors import RuleError
from transfer.campaign_file import pictures
from transfer.campaign_file.format import Model, Row, columns
from transfer.campaign_file.pictures import PictureFiles
from transfer.packs.notches import past_the_top
from transfer.packs.pack_file import Pack
from transfer.packs.planning import Choices, Plan, Survey
from transfer.packs.preview import counted
from transfer.packs.rows import Ref
from transfer.packs.tables import carried_links, packed_models

STALE = "The campaign has changed, and this list is no longer what the pack would do. Reload the page."


def check_pictures(pack: Pack, files: PictureFiles) -> None:
    """Refuse a pack that holds something else as a picture. Nothing is stored."""
    for row in pack.rows.tables[Picture]:
        pictures.decoded(row, files)


def prepare(viewer: Viewer, pack: Pack, files: PictureFiles, choices: Choices, shown: str | None = None) -> Plan:
    """The slow part, which needs no lock. `shown` is the digest of the survey that the GM saw, if they saw one."""
    survey = Survey(viewer, pack)
    if shown is not None and shown != survey.digest:
        raise RuleError(STALE)
    plan = survey.plan(choices)
    new_pictures = _new_pictures(plan)
    for ref, row in zip(new_pictures, pictures.stored([pack.rows[ref] for ref in new_pictures], files), strict=True):
        plan.new_rows[ref] = row
    return plan


def merge(action: Action, plan: Plan) -> str:
    """All or nothing. Returns what it tells the GM."""
    if plan.survey.version != action.version_before:
        plan = _planned_again(action, plan)
    if reason := past_the_top(plan.survey, [*plan.new_rows, *(update.theirs for update in plan.updates)]):
        raise RuleError(f"Nothing was merged. {reason}")
    if plan.new_rows or plan.updates or plan.removed:
        before = breaches(action.campaign.pk)
        try:
            with site.get_model_admin(Skill).editing(action):  # type: ignore[attr-defined]
                _Writer(action, plan).write()
        except IntegrityError:
            raise RuleError("Nothing was merged. A row of the pack repeats another, or is past a limit.") from None
        if breach := first_new(before, breaches(action.campaign.pk)):
            raise RuleError(f"Nothing was merged. Otherwise {breach.words}.")
    news = f"The pack “{plan.survey.pack.name}” is merged. {_summary(plan)}"
    action.tell("world", news, GM)
    return news


def _new_pictures(plan: Plan) -> list[Ref]:
    return [ref for ref in plan.new_rows if ref.model is Picture]


def _planned_again(action: Action, earlier: Plan) -> Plan:
    """Someone acted meanwhile. Only the earlier plan's pictures are stored."""
    survey = Survey(action, earlier.survey.pack)
    plan = survey.plan(earlier.choices)
    if survey.digest != earlier.survey.digest or not set(_new_pictures(plan)) <= set(earlier.new_rows):
        raise RuleError(STALE)
    plan.new_rows |= {ref: earlier.new_rows[ref] for ref in _new_pictures(plan)}
    return plan


def _summary(plan: Plan) -> str:
    sentences = []
    if new := [ref.model for ref in plan.survey.pack.rows.things() if ref in plan.new_rows]:
        sentences.append(f"Added: {counted(new)}.")
    if plan.taken:
        sentences.append(f"Changed: {counted([ref.model for ref in plan.taken])}.")
    return " ".join(sentences) or "Nothing changed."


class _Writer:
    def __init__(self, action: Action, plan: Plan) -> None:
        self.action = action
        self.plan = plan
        self.survey = plan.survey
        self.became = dict(plan.pairs)
        """The campaign's row for each of the pack's."""

    def write(self) -> None:
        for ref in self.plan.removed:
            ref.model._base_manager.filter(pk=ref.id).delete()
        for model in packed_models():
            self._insert(model)
        arrived = self._links()  # A text can link to any row, so texts are finished last.
        for ref, row in self.plan.new_rows.items():
            linking = {column: row[column] for column in linking_columns(ref.model) if "[[" in row[column]}
            self._update(ref, linking, arrived, {})
        for update in self.plan.updates:
            self._update(update.theirs, update.values, arrived, update.kept_secrets)
        self._refit_the_resized()

    def _refit_the_resized(self) -> None:
        changed = [update.theirs for update in self.plan.updates if "size" in update.values]
        resized = [self.became[ref].id for ref in changed if ref.model is Character]
        for character in Character.objects.filter(pk__in=resized):
            resizing.refit(self.action, character)

    def _insert(self, model: Model) -> None:
        refs = [ref for ref in self.plan.new_rows if ref.model is model]
        instances = []
        for ref in refs:
            values = self._with_my_ids(model, self.plan.new_rows[ref])
            del values["id"]
            if hasattr(model, "campaign"):
                values["campaign"] = self.action.campaign
            instances.append(model(**values))
        model._base_manager.bulk_create(instances)
        self.became |= {ref: Ref(model, instance.pk) for ref, instance in zip(refs, instances, strict=True)}

    def _update(self, ref: Ref, values: Row, arrived: dict[str, Link], kept_secrets: dict[str, str]) -> None:
        if not values:
            return
        values = self._with_my_ids(ref.model, values)
        for column in linking_columns(ref.model):
            if column in values:
                values[column] = self.survey.my_links.arriving(values[column], arrived) + kept_secrets.get(column, "")
        ref.model._base_manager.filter(pk=self.became[ref].id).update(**values)

    def _with_my_ids(self, model: Model, row: Row) -> Row:
        values = {}
        for column, value in row.items():
            if value and (link := carried_links(model).get(column)):
                value = self.became[Ref(link.related_model, value)].id
            values[columns(model)[column].attname] = value
        return values

    def _links(self) -> dict[str, Link]:
        """They are marked as hidden, so a player never reads the name that they store."""
        found = {}
        for key, ref in self.survey.pack.rows.by_link_key.items():
            if mine := self.became.get(ref):
                row = self.plan.new_rows.get(ref) or self.survey.mine[mine]
                found[key] = Link(plain_name(row["name"]), key=mine.link_key)
        return found
