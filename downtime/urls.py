from campaigns.web.routes import route
from downtime.views import calendar, passing, planner

urlpatterns = [
    route("downtime/", planner.planner, "downtime"),
    route("date/", passing.date_panel, "date_panel"),
    route("date/preview/", passing.preview, "preview"),
    route("date/pass/", passing.confirm, "pass_days"),
    route("date/set/", calendar.set_date, "set_date"),
    route("calendar/", calendar.month, "calendar"),
    route("calendar/new/", calendar.occasion_panel, "occasion_panel"),
    route("calendar/add/", calendar.add_occasion, "add_occasion"),
    route("calendar/<int:pk>/remove/", calendar.remove_occasion, "remove_occasion"),
]
