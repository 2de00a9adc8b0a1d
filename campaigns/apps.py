from importlib import import_module
from importlib.util import find_spec

from django.apps import AppConfig, apps
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate

from campaigns.text import alphabet


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.log import triggers  # It needs the models, which load after this module.

        _import_from_every_app("invariants")
        _import_from_every_app("reliance")
        connection_created.connect(alphabet.teach_sqlite)
        pre_migrate.connect(triggers.before_migrate, sender=self)
        post_migrate.connect(triggers.after_migrate, sender=self)


def _import_from_every_app(module: str) -> None:
    """Importing it registers its checks."""
    for app in apps.get_app_configs():
        if find_spec(f"{app.name}.{module}"):
            import_module(f"{app.name}.{module}")
