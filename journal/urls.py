from campaigns.web.routes import route
from journal.views import pages, saving

urlpatterns = [
    route("journal/", pages.contents, "journal"),
    route("journal/new/", pages.edit, "edit_page"),
    route("journal/create/", saving.save, "save_page"),
    route("journal/suggest/", pages.suggest, "suggest"),
    route("journal/<int:pk>/", pages.read, "page"),
    route("journal/<int:pk>/edit/", pages.edit, "edit_page"),
    route("journal/<int:pk>/save/", saving.save, "save_page"),
    route("journal/<int:pk>/delete/", pages.delete, "delete_page"),
    route("about/<slug:kind>/<int:pk>/", pages.about, "about"),
]
