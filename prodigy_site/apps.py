from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "prodigy_site"

    def ready(self) -> None:
        from prodigy_site.backups import copies  # It needs the models, which load after this module.

        # This app is listed first, so the backup comes before `campaigns` clears the undo records.
        pre_migrate.connect(copies.before_migrate, sender=apps.get_app_config("campaigns"))
