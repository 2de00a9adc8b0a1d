from django.urls import path

from campaigns.web.routes import route
from transfer.views import (
    campaign,
    campaign_list,
    packs,
    spreadsheets,
    starter_goods,
    starter_rules,
    starter_styles,
    vaults,
)

urlpatterns = [
    path("", campaign_list.home, name="home"),
    path("campaigns/", campaign_list.campaigns, name="campaigns"),
    path("campaigns/new/", campaign_list.create, name="create_campaign"),
    path("campaigns/import/", campaign_list.import_file, name="import_campaign"),
    path("campaigns/bring-back/", campaign_list.bring_back, name="bring_back_campaign"),
    route("campaign/", campaign.settings, "campaign"),
    route("campaign/export/", campaign.export, "export_campaign"),
    route("campaign/export/zip/", campaign.export_zip, "export_campaign_zip"),
    route("campaign/delete/", campaign.delete, "delete_campaign"),
    route("starter-goods/", starter_goods.add_starter_goods, "add_starter_goods"),
    route("starter-rules/", starter_rules.add_starter_rules, "add_starter_rules"),
    route("starter-styles/", starter_styles.add_starter_styles, "add_starter_styles"),
    route("packs/", packs.index, "packs"),
    route("packs/export/", packs.download, "export_pack"),
    route("packs/upload/", packs.upload, "upload_pack"),
    route("packs/preview/", packs.preview, "preview_pack"),
    route("packs/merge/", packs.merge, "merge_pack"),
    route("spreadsheets/<slug:kind>/", spreadsheets.upload, "import_world"),
    route("spreadsheets/<slug:kind>/import/", spreadsheets.confirm, "confirm_import"),
    route("spreadsheets/<slug:kind>/export/", spreadsheets.download, "export_world"),
    route("vault/", vaults.upload, "vault"),
    route("vault/export/", vaults.download, "export_vault"),
    route("vault/sent/<slug:token>/", vaults.summary, "vault_summary"),
    route("vault/sent/<slug:token>/import/", vaults.confirm, "import_vault"),
]
