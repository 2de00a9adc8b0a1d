from django.http import HttpRequest

from campaigns.log.action import Action
from campaigns.web.access import gm_action
from transfer.actions import starter_styles


@gm_action
def add_starter_styles(request: HttpRequest, action: Action) -> None:
    starter_styles.add_starter_styles(action)
