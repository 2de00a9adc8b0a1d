"""Listing, making and editing things. Their pages are the `about` route."""

from campaigns.web.routes import route
from screens.views.things import creating, details, editing, factions, lists, threads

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
    route("threads/", threads.thread_list, "threads"),
    route("threads/new/", threads.new_panel, "new_thread_panel"),
    route("threads/add/", threads.add, "add_thread"),
    route("threads/<int:pk>/rename/", threads.rename, "rename_thread"),
    route("threads/<int:pk>/reveal/", threads.reveal, "reveal_thread"),
    route("threads/<int:pk>/status/", threads.set_status, "set_thread_status"),
    route("threads/<int:pk>/delete/", threads.delete, "delete_thread"),
    route("threads/<int:pk>/track/move/", threads.move_track, "move_track"),
    route("threads/<int:pk>/track/save/", threads.save_track, "save_track"),
    route("threads/<int:pk>/track/remove/", threads.remove_track, "remove_track"),
    route("threads/<int:pk>/track/noted/", threads.note_full_track, "note_full_track"),
]
