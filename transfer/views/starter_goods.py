from django.http import HttpRequest

from campaigns.log.action import Action
from campaigns.web.access import gm_action
from transfer.actions import starter_goods


@gm_action
def add_starter_goods(request: HttpRequest, action: Action) -> None:
    starter_goods.add_starter_goods(action)
