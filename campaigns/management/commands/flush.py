"""Django's `flush`, which the test runner uses too. It empties game tables outside any action."""

from typing import Any

from django.core.management.commands import flush

from campaigns.log import triggers


class Command(flush.Command):
    def handle(self, **options: Any) -> None:
        triggers.drop()
        try:
            super().handle(**options)
        finally:
            triggers.install()
