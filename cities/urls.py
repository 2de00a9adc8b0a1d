from campaigns.web.routes import route
from cities.views import casino, cities, moving, plans

urlpatterns = [
    route("cities/", cities.cities, "cities"),
    route("cities/generate/", cities.generate, "generate_city"),
    route("cities/<int:pk>/", cities.city, "city"),
    route("places/<slug:kind>/<int:pk>/reveal/", cities.reveal, "reveal_place"),
    route("neighborhoods/<int:pk>/", cities.neighborhood_panel, "neighborhood_panel"),
    route("neighborhoods/<int:pk>/change/", cities.change, "change_neighborhood"),
    route("neighborhoods/<int:pk>/anger/", cities.anger, "anger"),
    route("characters/<int:pk>/search/", plans.search_panel, "search_panel"),
    route("characters/<int:pk>/search/plan/", plans.search, "plan_search"),
    route("casino/open/", casino.open_table, "open_table"),
    route("casino/results/", casino.results_panel, "results_panel"),
    route("casino/results/enter/", casino.results, "casino_results"),
    route("casino/<int:pk>/", casino.table, "card_table"),
    route("casino/<int:pk>/close/", casino.close_table, "close_table"),
    route("casino/<int:pk>/stakes/<int:bettor>/", casino.stake, "stake"),
    route("casino/<int:pk>/steps/<int:step>/deal/", casino.deal, "deal"),
    route("casino/<int:pk>/steps/<int:step>/play/", casino.play, "play_hand"),
    route("move/", moving.move_panel, "move_panel"),
    route("move/go/", moving.move, "move_party"),
    route("blocks/<int:pk>/enter/", moving.enter_block, "enter_block"),
    route("travel/", plans.travel_panel, "travel_panel"),
    route("travel/go/", plans.travel, "travel"),
    route("downtime/stay/", plans.stay_panel, "stay_panel"),
    route("downtime/stay/plan/", plans.stay, "stay"),
]
