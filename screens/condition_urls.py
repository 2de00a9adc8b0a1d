from campaigns.web.routes import route
from screens.views import conditions

urlpatterns = [
    route("conditions/", conditions.panel, "conditions_panel"),
    route("conditions/apply/", conditions.apply, "apply_condition"),
    route("conditions/<int:pk>/", conditions.bearers_panel, "condition_panel"),
    route("conditions/<int:pk>/remove/", conditions.remove, "remove_condition"),
    route("conditions/<int:pk>/reveal/", conditions.reveal, "reveal_condition"),
]
