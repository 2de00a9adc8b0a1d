from campaigns.web.routes import route
from screens.views import recaps

urlpatterns = [
    route("evenings/", recaps.past_evenings, "evenings"),
    route("evenings/end/", recaps.end_evening_panel, "end_evening_panel"),
    route("evenings/end/after/<int:since>/", recaps.end_evening, "end_evening"),
    route("evenings/<int:pk>/recap/", recaps.write_recap, "write_recap"),
    route("evenings/recaps/<int:pk>/share/", recaps.share_recap, "share_recap"),
]
