"""Goods, on the admin site. Who sells them is set from a block's page."""

from django.contrib import admin

from campaigns.admin.site import site
from characters.admin.world import Priced
from wares.models import Good


@admin.register(Good, site=site)
class GoodAdmin(Priced):
    spreadsheet = "goods"
    list_display = ["name", "coins", "bundle", "secret", "invented"]
    list_filter = ["secret", "invented"]
    search_fields = ["name", "description"]
    fields = ["name", "price", "bundle", "description", "secret", "invented"]
