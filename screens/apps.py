from django.apps import AppConfig


class ScreensConfig(AppConfig):
    name = "screens"

    def ready(self) -> None:
        from campaigns.log import action  # These need the models, which load after this module.
        from screens.actions import showing

        action.LAST_STEPS.append(showing.follow_secrecy)
