from campaigns.web.routes import route
from journal.views import prose

urlpatterns = [
    route("characters/<int:pk>/notes/", prose.notes, "notes"),
    route("characters/<int:pk>/gm-notes/", prose.gm_notes, "gm_notes"),
]
