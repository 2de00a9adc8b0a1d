from campaigns.web.routes import route
from screens.views import cast, city, dashboard, games, hooks, house_rules, log, rules, search, sheet, tv
from screens.views.things import about

urlpatterns = [
    route("", dashboard.dashboard, "dashboard"),
    route("characters/<int:pk>/at-the-table/", dashboard.character_panel, "character_panel"),
    route("tv/", tv.tv, "tv"),
    route("guide/put-away/", dashboard.put_guide_away, "put_guide_away"),
    route("games/", games.games, "games"),
    route("cities/<int:pk>/", city.city, "city"),
    route("blocks/<int:pk>/hooks/new/", hooks.new_hook_panel, "new_hook_panel"),
    route("blocks/<int:pk>/hooks/add/", hooks.add, "add_hook"),
    route("hooks/<int:pk>/reveal/", hooks.reveal, "reveal_hook"),
    route("hooks/<int:pk>/hide/", hooks.hide, "hide_hook"),
    route("hooks/<int:pk>/delete/", hooks.delete, "delete_hook"),
    route("log/", log.log, "log"),
    route("log/recap/", log.recap, "recap"),
    route("search/", search.search, "search"),
    route("search/as-you-type/", search.as_you_type, "search_as_you_type"),
    route("rules/", rules.rules, "rules"),
    route("house-rules/", house_rules.house_rules, "house_rules"),
    route("house-rules/<slug:name>/", house_rules.change_setting, "change_setting"),
    route("people/", cast.everyone, "people"),
    route("npcs/new/", cast.new_npc, "npc_panel"),
    route("npcs/invent/", cast.invent, "invent_npcs"),
    route("npcs/generate/", cast.generate, "generate_npcs"),
    route("characters/<int:pk>/", sheet.main, "sheet"),
    route("characters/<int:pk>/gear/", sheet.gear, "gear"),
    route("characters/<int:pk>/story/", sheet.story, "story"),
    route("gear/", sheet.gear, "gear"),
    route("story/", sheet.story, "story"),
    route("about/<slug:kind>/<int:pk>/", about.about, "about"),
]
