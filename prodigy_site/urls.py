from django.urls import include, path

from campaigns.admin_site import site

urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("cities.urls")),
    path("", include("herblore.urls")),
    path("", include("combat.urls")),
    path("", include("play.urls")),
    path("admin/", site.urls),
]

handler400 = "campaigns.faults.bad_request"
handler500 = "campaigns.faults.server_error"
