"""Making threads, and editing their tracks as the page's form does."""

from tests.support.crawling import visit
from threads.models import Thread


def add_thread(cast, name, **values):
    cast.gm.do("add_thread", name=name, **values)
    return cast.named(Thread, name)


def track_form(cast, thread):
    """What the form would send if it were left as it is."""
    return dict(visit(cast.gm, cast.url("about", "thread", thread)).form("save_track").values)


def change_track(cast, thread, **values):
    return cast.gm.do("save_track", thread, **track_form(cast, thread) | values)


def filled(thread):
    return Thread.objects.get(pk=thread.pk).filled
