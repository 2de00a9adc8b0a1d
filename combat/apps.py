from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from characters.actions import people  # These need the models, which load after this module.
        from characters.queries import audiences
        from combat.actions import resizing
        from combat.queries import loading

        audiences.OUT_OF_SIGHT.append(loading.lurks)
        audiences.IN_THE_OPEN.append(loading.fights_in_the_open)
        people.AFTER_RESIZING.append(resizing.refit)
