from django.urls import path

from campaigns.routes import route
from campaigns.views import accounts, entry, log, owner, players

urlpatterns = [
    path("gm/<slug:token>", entry.sign_in, name="sign_in"),
    path("join/<slug:token>", entry.join, name="join"),
    path("old-link/", entry.old_link, name="old_link"),
    path("sign-in/", accounts.sign_in, name="password_sign_in"),
    path("sign-up/", accounts.sign_up, name="sign_up"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("account/", accounts.account, name="account"),
    path("accounts/", owner.listing, name="accounts"),
    path("accounts/sign-up/", owner.switch_sign_up, name="switch_sign_up"),
    path("accounts/<int:account>/password/", owner.reset_password, name="reset_password"),
    path("accounts/<int:account>/suspend/", owner.suspend, name="suspend"),
    path("health/", entry.health, name="health"),
    route("live/", entry.stream, "stream"),
    route("rename/", players.rename_campaign, "rename_campaign"),
    route("manifest.json", entry.manifest, "manifest"),
    route("tv/link/", players.screen_link, "screen_link"),
    route("tv/link/new/", players.link_screen, "link_screen"),
    route("gms/add/", players.add_gm, "add_gm"),
    route("gms/<int:pk>/remove/", players.remove_gm, "remove_gm"),
    route("players/", players.players, "players"),
    route("players/add/", players.add, "add_player"),
    route("players/<int:pk>/link/", players.link, "player_link"),
    route("players/<int:pk>/rename/", players.rename, "rename_player"),
    route("players/<int:pk>/revoke/", players.revoke, "revoke_link"),
    route("players/<int:pk>/remove/", players.remove, "remove_player"),
    route("players/<int:pk>/bring-back/", players.bring_back, "bring_back_player"),
    route("log/latest/undo/", log.undo, "undo"),
    route("log/<int:number>/undo/", log.undo, "undo"),
    route("log/<int:number>/rewind/", log.rewind_panel, "rewind_panel"),
    route("log/<int:number>/rewind/confirm/", log.rewind, "rewind"),
    route("dice/", log.dice_panel, "dice_panel"),
    route("dice/roll/", log.roll_dice, "roll_dice"),
]
