"""URLs inside a campaign. They begin `/c/12/`, or `/c/12/as/3/` while the GM views the site as player 3."""

from django.urls import URLPattern, path, register_converter

from campaigns.web.access import View


class CampaignConverter:
    regex = "[0-9]{1,15}(?:/as/[0-9]{1,15})?"

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: object) -> str:
        return str(value)


register_converter(CampaignConverter, "campaign")


def route(rest: str, view: View, name: str) -> URLPattern:
    return path(f"c/<campaign:campaign>/{rest}", view, name=name)
