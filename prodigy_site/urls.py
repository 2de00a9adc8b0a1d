from django.urls import include, path

from campaigns.admin.site import site

urlpatterns = [
    path("", include("screens.urls")),  # First, since routes are tried in order and most requests are for these.
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("cities.urls")),
    path("", include("herblore.urls")),
    path("", include("combat.urls")),
    path("", include("downtime.urls")),
    path("", include("wares.urls")),
    path("", include("journal.urls")),
    path("", include("screens.thing_urls")),
    path("", include("screens.showing_urls")),
    path("", include("screens.tonight_urls")),
    path("", include("screens.workshop_urls")),
    path("", include("screens.condition_urls")),
    path("", include("screens.recap_urls")),
    path("", include("transfer.urls")),
    path("admin/", site.urls),
]

handler400 = "campaigns.web.error_pages.bad_request"
handler500 = "campaigns.web.error_pages.server_error"
