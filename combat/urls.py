from campaigns.routes import route
from combat.views import arena, attacks, fighters, fights, sheets

CHARACTER = "characters/<int:pk>/"
FIGHT = "fights/<int:pk>/"
ROUND = FIGHT + "rounds/<int:round_>/"
FIGHTER = FIGHT + "fighters/<int:fighter>/"

urlpatterns = [
    route("fights/", fights.fights, "fights"),
    route("bouts/new/", arena.card_panel, "card_panel"),
    route("bouts/create/", arena.make_card, "make_card"),
    route("bouts/<int:pk>/", arena.bout, "bout"),
    route("bouts/<int:pk>/bets/<int:bettor>/", arena.bet, "bet"),
    route("bouts/<int:pk>/cap/", arena.cap, "cap_stakes"),
    route("bouts/<int:pk>/blows/<int:blows>/", arena.run, "run_bout"),
    route("bouts/<int:pk>/settle/", arena.settle, "settle_bout"),
    route("fights/new/", fights.new, "new_fight"),
    route("fights/create/", fights.create, "create_fight"),
    route(FIGHT, fights.fight, "fight"),
    route(FIGHT + "start/", fights.start, "start_fight"),
    route(FIGHT + "end/", fights.end, "end_fight"),
    route(FIGHT + "discard/", fights.discard, "discard_fight"),
    route(FIGHT + "reinforcements/", fights.reinforce_panel, "reinforce_panel"),
    route(FIGHT + "reinforce/", fights.reinforce, "reinforce"),
    route(FIGHT + "remove-side/", fights.remove_side, "remove_side"),
    route(FIGHT + "wall/", fighters.wall, "wall"),
    route(FIGHT + "aim/", attacks.aim_panel, "aim_panel"),
    route(FIGHT + "hits/<int:hit>/", attacks.place, "place_hit"),
    route(FIGHT + "shots/<int:shot>/", attacks.defend, "defend"),
    route(ROUND + "phases/<int:phase>/end/", fights.advance, "advance"),
    route(ROUND + "resolve/", attacks.resolve_all, "resolve_all"),
    route(ROUND + "clashes/<int:hub>/", attacks.clash_panel, "clash_panel"),
    route(ROUND + "clashes/<int:hub>/roll/", attacks.roll, "roll_clash"),
    route(FIGHTER, fighters.panel, "fighter_panel"),
    route(FIGHTER + "rule/", fighters.rule, "rule_fighter"),
    route(FIGHTER + "remove/", fighters.remove, "remove_fighter"),
    route(FIGHTER + "move/", fighters.move, "move"),
    route(FIGHTER + "engage/", fighters.engage, "engage"),
    route(FIGHTER + "hurt/", fighters.hurt, "hurt_fighter"),
    route(FIGHTER + "weapons/<int:item>/", fighters.change_weapon, "change_weapon"),
    route(FIGHTER + "morale/call/", fighters.call_morale, "call_morale"),
    route(FIGHTER + "morale/", fighters.check_morale, "check_morale"),
    route(FIGHTER + "part/", fighters.part, "part"),
    route(FIGHTER + "closed/", fighters.set_closed, "set_closed"),
    route(FIGHTER + "leave/", fighters.leave, "leave"),
    route(FIGHTER + "strike/", fighters.strike, "strike"),
    route(FIGHTER + "targets/", attacks.shoot_panel, "shoot_panel"),
    route(FIGHTER + "shoot/", attacks.shoot, "shoot"),
    route(CHARACTER + "hurt/", sheets.hurt, "hurt"),
    route(CHARACTER + "rouse/", sheets.rouse, "rouse"),
    route(CHARACTER + "items/<int:item>/ready/", sheets.ready, "ready"),
    route(CHARACTER + "items/<int:item>/put-away/", sheets.put_away, "put_away"),
]
