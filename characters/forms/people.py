"""Finding people, and the figures on a sheet that the GM sets by hand."""

from typing import Any

from django import forms

from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, MoneyField, Name, Number, Pick, PickMany, PlainLine, Pressed, Text
from characters.crests import HUES
from characters.models import Armour, Character, Faction, Skill, Style, Weapon
from characters.models.world import INJURY_NAMES_HELP, LONGEST_INJURY_NAMES, MOST_HEALTH, MOST_INJURIES, SIZES
from characters.queries.cast import Show
from rulebook.injury_names import written
from rulebook.pyramid import Pyramid
from rulebook.ranks import APTITUDES


class SoughtText(forms.CharField):
    """Text to look for. A NUL, which no name holds, is dropped where other fields would refuse it."""

    def to_python(self, value: Any) -> str:
        return (value or "").replace("\0", "").strip()


class FindForm(CampaignForm):
    """The filters of a list of people. What makes no sense in an address is passed over."""

    name = SoughtText(required=False)
    show = SoughtText(required=False)

    def clean_show(self) -> Show:
        try:
            return Show(self.cleaned_data["show"])
        except ValueError:
            return Show.EVERYONE


class NpcOrNotForm(CampaignForm):
    """Read first, since the answer decides which fields a `SheetForm` has."""

    npc = Pressed()


def max_injuries_field(is_npc: bool, character: Character | None) -> Number:
    field = Number(1, 2, label="Maximum injuries", initial=2, help_text="By body mass.")
    if is_npc:
        field = Number(1, MOST_INJURIES, label="Maximum injuries", initial=2, help_text="1 or 2 for a person.")
    if character and (injuries := len(character.injury_list)):
        field.help_text = f"Warning: has taken {injuries}. That maximum means unconscious, and a lower one dead."
    return field


def size_field() -> forms.TypedChoiceField:
    one_hex: Any = 0  # Django takes any empty value, though its stubs ask for a text.
    return forms.TypedChoiceField(
        label="Size on the map", choices=SIZES, coerce=int, required=False, empty_value=one_hex
    )


def injury_names_field() -> PlainLine:
    return PlainLine(LONGEST_INJURY_NAMES, label="Names of its injuries", required=False, help_text=INJURY_NAMES_HELP)


class SheetForm(CampaignForm):
    """A character's figures, typed in by the GM. An edit carries its first values, to tell what was changed."""

    name = Name(label="Name")
    player = Pick(label="Player", none="Nobody yet")
    alias = Name(label="Players call them", required=False, help_text="While they are hidden.")
    colour = forms.ChoiceField(
        label="Colour",
        required=False,
        initial="",
        widget=forms.RadioSelect,
        choices=[("", "Automatic"), *((hue, hue.capitalize()) for hue in HUES)],
    )
    is_goon = forms.BooleanField(
        label="A goon or monster", required=False, help_text="Cast lists these apart from the named people."
    )
    strength = Number(1, 6, label="Strength", initial=3)
    dexterity = Number(1, 6, label="Dexterity", initial=3)
    cognition = Number(1, 6, label="Cognition", initial=3)
    communication = Number(1, 6, label="Communication", initial=3)
    mindfulness = Number(1, 6, label="Mindfulness", initial=3)
    weapon = Pick(label="Weapon", none="Unarmed")
    armour = Pick(label="Armour", none="None")
    purse = MoneyField(label="Purse", initial=0)
    set_health = Number(1, MOST_HEALTH, label="Health", required=False, help_text="If empty, Athlete decides.")
    set_weight_class = Number(
        1, 100, label="Weight class", required=False, help_text="If empty, the same as maximum injuries."
    )
    set_speed = Number(0, 30, label="Speed", required=False, help_text="Hexes in a move. If empty, the usual.")
    size = size_field()
    memberships = PickMany(label="Memberships and faiths", required=False)
    styles = PickMany(label="Fighting styles", required=False)
    benefits = Text(label="Benefits", rows=3, help_text="One on each line.")
    gm_notes = Text(label="GM's notes", rows=3, help_text="No player ever sees these.")

    def __init__(self, *args: Any, is_npc: bool, character: Character | None = None, **kwargs: Any) -> None:
        self.character = character
        self.is_npc = is_npc
        super().__init__(*args, **kwargs)

    def limit(self) -> None:
        campaign = self.viewer.campaign
        self.offer("player", campaign.members.players())
        self.offer("weapon", Weapon.objects.filter(campaign=campaign))
        self.offer("armour", Armour.objects.filter(campaign=campaign))
        self.offer("memberships", Faction.objects.filter(campaign=campaign))
        self.offer("styles", Style.objects.filter(campaign=campaign))
        if self.is_npc:
            del self.fields["player"]
        else:
            del self.fields["alias"]
            del self.fields["is_goon"]
        self.fields["max_injuries"] = max_injuries_field(self.is_npc, self.character)
        self.skills = {f"skill_{skill.pk}": skill for skill in Skill.objects.filter(campaign=campaign)}
        for name, skill in self.skills.items():
            self.fields[name] = Number(0, self.viewer.house.ladder.top, label=skill.name, required=False)
        if self.character:
            self._start_from(self.character)

    def _start_from(self, character: Character) -> None:
        del self.fields["gm_notes"]
        for name, field in self.fields.items():
            field.show_hidden_initial = True
            if name in self.skills:
                self.initial[name] = character.track(self.skills[name]).notches or None
            elif isinstance(field, PickMany):
                self.initial[name] = list(getattr(character, name).values_list("pk", flat=True))
            else:
                self.initial[name] = character.serializable_value(name)

    def by_aptitude(self) -> list[tuple[forms.BoundField, list[forms.BoundField]]]:
        return [
            (self[aptitude], [self[name] for name, skill in self.skills.items() if skill.aptitude == aptitude])
            for aptitude in APTITUDES
        ]

    def values(self) -> dict[str, Any]:
        """Arguments for `create`, or for `edit` just those that changed."""
        names = self.changed_data if self.character else list(self.fields)
        notches = {self.skills[name]: self.cleaned_data[name] or 0 for name in names if name in self.skills}
        return {"notches": notches, **{name: self.cleaned_data[name] for name in names if name not in self.skills}}


class TrackForm(CampaignForm):
    tallies = Number(0, 99, label="Tallies", show_hidden_initial=True)
    labels = Name(200, label="Labels", required=False, help_text="A medium, faith or style.", show_hidden_initial=True)

    def limit(self) -> None:
        self.fields["notches"] = Number(0, self.viewer.house.ladder.top, label="Notches", show_hidden_initial=True)


class DamageForm(CampaignForm):
    damage = Number(1, 999, label="Damage", help_text="After armour.")


class HealthForm(CampaignForm):
    amount = Number(1, MOST_HEALTH, label="Health", required=False, help_text="Empty refills it.")


class DaysForm(CampaignForm):
    days = Number(1, 360, label="Days")


class ShapeForm(CampaignForm):
    shape = Name(40, label="Rows of its pyramid, from the top", help_text="Like “1, 3”, or “3, 4” for three heads.")

    @classmethod
    def showing(cls, viewer: Viewer, pyramid: Pyramid | None) -> "ShapeForm":
        if not pyramid:
            return cls(viewer)
        return cls(viewer, initial={"shape": ", ".join(str(len(row)) for row in pyramid.left)})


class InjuryNamesForm(CampaignForm):
    injury_names = injury_names_field()

    @classmethod
    def showing(cls, viewer: Viewer, character: Character) -> "InjuryNamesForm":
        return cls(viewer, initial={"injury_names": written(character.named_injuries, character.pyramid_rows)})
