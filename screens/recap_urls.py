from campaigns.web.routes import route
from screens.views import recaps

urlpatterns = [
    route("evenings/end/", recaps.end_evening_panel, "end_evening_panel"),
]
