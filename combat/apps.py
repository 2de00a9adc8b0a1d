from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from characters import audiences  # These need the models, which load after this module.
        from combat import arena_invariants, loading  # noqa: F401  Importing invariants registers them.

        audiences.OUT_OF_SIGHT.append(loading.lurks)
