from django.http import HttpRequest

from campaigns.log.action import Action
from campaigns.web.access import gm_action
from transfer.actions import starter_rules


@gm_action
def add_starter_rules(request: HttpRequest, action: Action) -> None:
    starter_rules.add_starter_rules(action)
