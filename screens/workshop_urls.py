from campaigns.web.routes import route
from screens.views import workshop

urlpatterns = [
    route("house-rules/", workshop.overview, "house_rules"),
    route("house-rules/<slug:name>/", workshop.change_setting, "change_setting"),
    route("workshop/presets/", workshop.preset_panel, "preset_panel"),
    route("workshop/presets/confirm/", workshop.choose_presets, "choose_presets"),
    route("workshop/settings/", workshop.settings, "workshop_settings"),
    route("workshop/settings/confirm/", workshop.change_settings, "change_settings"),
    route("workshop/ranks/", workshop.ranks, "workshop_ranks"),
    route("workshop/ranks/confirm/", workshop.change_ranks, "change_ranks"),
    route("workshop/searches/", workshop.searches, "workshop_searches"),
    route("workshop/searches/confirm/", workshop.change_searches, "change_searches"),
]
