from django.urls import path

from campaigns.routes import route
from campaigns.views import entry, log, players

urlpatterns = [
    path("gm/<slug:token>", entry.sign_in, name="sign_in"),
    path("join/<slug:token>", entry.join, name="join"),
    path("old-link/", entry.old_link, name="old_link"),
    path("health/", entry.health, name="health"),
    route("live/", entry.stream, "stream"),
    route("rename/", players.rename_campaign, "rename_campaign"),
    route("players/", players.players, "players"),
    route("players/add/", players.add, "add_player"),
    route("players/<int:pk>/link/", players.link, "player_link"),
    route("players/<int:pk>/rename/", players.rename, "rename_player"),
    route("players/<int:pk>/revoke/", players.revoke, "revoke_link"),
    route("players/<int:pk>/remove/", players.remove, "remove_player"),
    route("players/<int:pk>/bring-back/", players.bring_back, "bring_back_player"),
    route("log/<int:number>/undo/", log.undo, "undo"),
    route("log/<int:number>/rewind/", log.rewind_panel, "rewind_panel"),
    route("log/<int:number>/rewind/confirm/", log.rewind, "rewind"),
    route("dice/", log.dice_panel, "dice_panel"),
    route("dice/roll/", log.roll_dice, "roll_dice"),
]
