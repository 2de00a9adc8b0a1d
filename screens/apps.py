from django.apps import AppConfig


class ScreensConfig(AppConfig):
    name = "screens"

    def ready(self) -> None:
        from campaigns.log import action  # These need the models, which load after this module.
        from screens.actions import recaps, showing

        action.LAST_STEPS += [showing.follow_secrecy, recaps.warn_of_an_outdated_recap]
