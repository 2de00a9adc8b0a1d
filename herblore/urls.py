from campaigns.web.routes import route
from herblore.views import plans, stores

CHARACTER = "characters/<int:pk>/"

urlpatterns = [
    route("herbs/", stores.herbs, "herbs"),
    route("herbs/hand-over/", stores.hand_over_panel, "doses_panel"),
    route("herbs/hand-over/go/", stores.hand_over, "hand_over_doses"),
    route("herbs/dose/", stores.dose_panel, "dose_panel"),
    route("herbs/dose/give/", stores.dose, "dose"),
    route(CHARACTER + "stock/", stores.stock_panel, "stock_panel"),
    route(CHARACTER + "stock/grant/", stores.grant, "grant_herbs"),
    route(CHARACTER + "bench/", plans.bench, "bench"),
    route(CHARACTER + "brew/", plans.brew, "brew"),
    route(CHARACTER + "care/", plans.care_panel, "care_panel"),
    route(CHARACTER + "care/plan/", plans.care, "care"),
]
