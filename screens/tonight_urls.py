from campaigns.web.routes import route
from screens.views import jottings, tonight

urlpatterns = [
    route("tonight/", tonight.tonight, "tonight"),
    route("tonight/save/", tonight.save, "save_plan"),
    route("tonight/add/", tonight.add_line, "add_plan_line"),
    route("tonight/add/<slug:kind>/<int:pk>/", tonight.add, "add_to_tonight"),
    route("tonight/fights/<int:pk>/start/", tonight.start_fight, "start_planned_fight"),
    route("evenings/<int:pk>/plan/", tonight.earlier_plan, "earlier_plan"),
    route("evenings/<int:pk>/tick/", tonight.tick, "tick_plan"),
    route("log/jot/", jottings.panel, "jot_panel"),
    route("log/jot/save/", jottings.jot, "jot"),
]
