from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from campaigns import action, seats  # These need the models, which load after this module.
        from play import private_pages
        from play.journal import late_links

        seats.PRIVATE_PAGES.append(private_pages.titles_by_seat)
        action.LAST_STEPS.append(late_links.tie_to_lost_names)
