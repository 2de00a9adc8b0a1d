from django.apps import AppConfig


class CitiesConfig(AppConfig):
    name = "cities"

    def ready(self) -> None:
        from cities import casino_invariants  # noqa: F401  Importing them registers them.
