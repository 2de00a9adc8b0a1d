from campaigns.web.routes import route
from journal.views import editor, pages, pictures, prose, table_rolls

TABLE = "texts/<slug:kind>/<int:pk>/<slug:column>/tables/<slug:key>"

urlpatterns = [
    route("pictures/<int:pk>/<slug:size>/", pictures.serve, "picture"),
    route("about/<slug:kind>/<int:pk>/picture/", pictures.set_picture, "set_picture"),
    route("about/<slug:kind>/<int:pk>/picture/remove/", pictures.remove_picture, "remove_picture"),
    route("texts/pictures/", pictures.add_to_text, "add_picture_to_text"),
    route("characters/<int:pk>/notes/", prose.notes, "notes"),
    route("characters/<int:pk>/gm-notes/", prose.gm_notes, "gm_notes"),
    route("texts/preview/", prose.preview, "preview_text"),
    route("texts/<slug:kind>/<int:pk>/<slug:column>/", prose.save, "save_text"),
    route(f"{TABLE}/", table_rolls.odds, "table_odds_panel"),
    route(f"{TABLE}/roll/", table_rolls.roll, "roll_table"),
    route(f"{TABLE}/rolls/<int:roll_id>/tell/", table_rolls.tell, "tell_table_roll"),
    route("characters/<int:pk>/portrait/", pictures.portrait_panel, "portrait_panel"),
    route("journal/", pages.contents, "journal"),
    route("journal/new/", editor.edit, "edit_page"),
    route("journal/create/", editor.save, "save_page"),
    route("journal/suggest/", editor.suggest, "suggest"),
    route("journal/<int:pk>/", pages.read, "page"),
    route("journal/<int:pk>/edit/", editor.edit, "edit_page"),
    route("journal/<int:pk>/save/", editor.save, "save_page"),
    route("journal/<int:pk>/delete/", editor.delete, "delete_page"),
]
