from campaigns.web.routes import route
from screens.views import handouts, showing

urlpatterns = [
    route("show/", showing.on_show_panel, "on_show_panel"),
    route("show/new-picture/", showing.show_new_picture, "show_new_picture"),
    route("show/<slug:kind>/<int:pk>/", showing.show_panel, "show_panel"),
    route("show/<slug:kind>/<int:pk>/now/", showing.show, "show"),
    route("handouts/", handouts.listing, "handouts"),
    route("handouts/<int:pk>/", handouts.handout, "handout"),
    route("handouts/<int:pk>/read/", handouts.read, "read_handout"),
    route("handouts/<int:pk>/put-away/", handouts.put_away, "put_handout_away"),
    route("handouts/<int:pk>/take-down/", showing.take_down, "take_down"),
    route("handouts/<int:pk>/take-back/", showing.take_back, "take_back_handout"),
]
