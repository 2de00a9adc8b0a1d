from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "journal"

    def ready(self) -> None:
        from campaigns.accounts import handover  # These need the models, which load after this module.
        from campaigns.log import action
        from journal.actions import late_links
        from journal.queries import private_pages

        handover.PRIVATE_PAGES.append(private_pages.titles_by_seat)
        action.LAST_STEPS.append(late_links.tie_to_lost_names)
