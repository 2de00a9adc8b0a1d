from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from characters.queries import audiences  # These need the models, which load after this module.
        from combat.queries import loading

        audiences.OUT_OF_SIGHT.append(loading.lurks)
        audiences.IN_THE_OPEN.append(loading.fights_in_the_open)
