"""Opposed tests."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import opposed
from characters.forms.rolls import USUAL_STEPS
from rulebook.opposed import TRIER
from screens.opposed_form import OpposedForm


@gm_page
def panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The link names `who` tries, and may fill in any other field."""
    form = OpposedForm(viewer, asked(request, how="open", major=0, minor=0, **USUAL_STEPS), query=request.GET)
    if not form.picked("who"):
        raise Http404
    return page(request, viewer, "screens/opposed.html", form=form, trying_side=TRIER)


@gm_action
def test(request: HttpRequest, action: Action) -> None:
    form = valid(OpposedForm(action, request.POST))
    data = form.cleaned_data
    opposition = form.opposition()
    assert opposition
    if data["how"] == "call":
        opposed.call_for(action, opposition, form.the_purpose())
    else:
        is_secret = data["how"] == "secret"
        opposed.make_test(action, opposition, form.the_purpose(), data["real_dice"], data["rival_dice"], is_secret)
