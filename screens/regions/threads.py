"""The open threads, on the Table and the TV."""

from campaigns.live.regions import Context, region
from campaigns.viewer import Viewer
from threads import queries

MOST_ON_THE_TABLE = 8
MOST_ON_THE_TV = 3


@region("screens/dashboard/threads.html", queries.READS)
def on_the_table(viewer: Viewer) -> Context:
    threads = queries.open_threads(viewer)
    return {"threads": threads[:MOST_ON_THE_TABLE], "left_out": len(threads[MOST_ON_THE_TABLE:])}


@region("screens/tv/threads.html", queries.READS)
def on_the_tv(viewer: Viewer) -> Context:
    return {"threads": queries.open_threads(viewer)[:MOST_ON_THE_TV]}
