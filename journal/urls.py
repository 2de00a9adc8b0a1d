from campaigns.web.routes import route
from journal.views import editor, pages

urlpatterns = [
    route("journal/", pages.contents, "journal"),
    route("journal/new/", editor.edit, "edit_page"),
    route("journal/create/", editor.save, "save_page"),
    route("journal/suggest/", editor.suggest, "suggest"),
    route("journal/<int:pk>/", pages.read, "page"),
    route("journal/<int:pk>/edit/", editor.edit, "edit_page"),
    route("journal/<int:pk>/save/", editor.save, "save_page"),
    route("journal/<int:pk>/delete/", editor.delete, "delete_page"),
    route("about/<slug:kind>/<int:pk>/", pages.about, "about"),
]
