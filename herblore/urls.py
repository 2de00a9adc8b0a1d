from campaigns.web.routes import route
from herblore.views import plans, stores

ONE = "characters/<int:pk>/"

urlpatterns = [
    route("herbs/", stores.herbs, "herbs"),
    route("herbs/hand-over/", stores.hand_over_panel, "doses_panel"),
    route("herbs/hand-over/go/", stores.hand_over, "hand_over_doses"),
    route("herbs/dose/", stores.dose_panel, "dose_panel"),
    route("herbs/dose/give/", stores.dose, "dose"),
    route(ONE + "stock/", stores.stock_panel, "stock_panel"),
    route(ONE + "stock/grant/", stores.grant, "grant_herbs"),
    route(ONE + "bench/", plans.bench, "bench"),
    route(ONE + "brew/", plans.brew, "brew"),
    route(ONE + "care/", plans.care_panel, "care_panel"),
    route(ONE + "care/plan/", plans.care, "care"),
]
