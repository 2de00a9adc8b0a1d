from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "journal"

    def ready(self) -> None:
        from campaigns.accounts import handover  # These need the models, which load after this module.
        from campaigns.admin.forms import WorldForm
        from campaigns.log import action
        from journal.actions import late_links
        from journal.queries import private_pages
        from journal.queries.spelling import GmSpeller

        handover.PRIVATE_PAGES.append(private_pages.titles_by_seat)
        WorldForm.speller_for = GmSpeller
        action.LAST_STEPS.append(late_links.tie_to_lost_names)
