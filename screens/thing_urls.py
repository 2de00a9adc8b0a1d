"""Listing, making and editing things. Their pages are the `about` route."""

from campaigns.web.routes import route
from screens.views.things import creating, details, editing, factions, lists

urlpatterns = [
    route("factions/", lists.factions, "factions"),
    route("creatures/", lists.creatures, "creatures"),
    route("herbal/", lists.herbs, "herbal"),
    route("items/", lists.items, "items"),
    route("things/new/", creating.panel, "new_thing_panel"),
    route("things/create/", creating.create, "new_thing"),
    route("things/<slug:kind>/<int:pk>/rename/", editing.rename, "rename_thing"),
    route("things/<slug:kind>/<int:pk>/figures/", editing.save_figures, "save_figures"),
    route("things/<slug:kind>/<int:pk>/reveal/", editing.reveal, "reveal_thing"),
    route("things/<slug:kind>/<int:pk>/delete/", editing.delete, "delete_thing"),
    route("factions/<int:pk>/anger/", factions.anger, "anger_faction"),
    route("things/details/<slug:kind>/add-to/<int:pk>/", details.add, "add_thing_detail"),
    route("things/details/<slug:kind>/<int:pk>/save/", details.save, "save_thing_detail"),
    route("things/details/<slug:kind>/<int:pk>/delete/", details.delete, "delete_thing_detail"),
    route("effects/<int:pk>/reveal/", details.reveal_effect, "reveal_effect"),
]
