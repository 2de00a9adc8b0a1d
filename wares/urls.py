from campaigns.web.routes import route
from wares.views import asking, selling, stocking

BLOCK = "blocks/<int:pk>/wares/"
KIND = "block-kinds/<int:pk>/wares/"
REQUEST = "characters/<int:pk>/requests/<int:asked_id>/"

urlpatterns = [
    route(BLOCK, stocking.stall, "stall"),
    route(BLOCK + "add/", stocking.add_ware, "add_ware"),
    route(BLOCK + "change/", stocking.change_ware, "change_ware"),
    route(BLOCK + "drop/", stocking.drop_ware, "drop_ware"),
    route(BLOCK + "restore/", stocking.restore_ware, "restore_ware"),
    route(BLOCK + "restore-all/", stocking.restore_wares, "restore_wares"),
    route(BLOCK + "one/", selling.ware_panel, "ware_panel"),
    route(BLOCK + "sell/", selling.sell_ware, "sell_ware"),
    route(BLOCK + "buy-back/", selling.buy_back_panel, "buy_back_panel"),
    route(BLOCK + "buy-back/go/", selling.buy_back, "buy_back"),
    route(BLOCK + "ask/", asking.ask_to_buy, "ask_to_buy"),
    route(KIND, stocking.default_wares, "default_wares"),
    route(KIND + "one/", stocking.default_ware, "default_ware"),
    route(KIND + "add/", stocking.add_default_ware, "add_default_ware"),
    route(KIND + "change/", stocking.change_default_ware, "change_default_ware"),
    route(KIND + "drop/", stocking.drop_default_ware, "drop_default_ware"),
    route(REQUEST, asking.haggle_panel, "haggle_panel"),
    route(REQUEST + "settle/", asking.settle_request, "settle_request"),
    route(REQUEST + "decline/", asking.decline_request, "decline_request"),
    route(REQUEST + "withdraw/", asking.withdraw_request, "withdraw_request"),
]
