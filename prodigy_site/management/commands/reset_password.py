from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaigns.accounts import users
from prodigy_site.management.base import SiteCommand
from rulebook.errors import RuleError


class Command(SiteCommand):
    help = "Give an account a new password, print it, and sign the account out everywhere."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("account", nargs="?", help="its name (default: the site's owner)")

    def handle(self, *args: Any, account: str | None, **options: Any) -> None:
        try:
            user = users.named_or_owner(account)
        except RuleError as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(f"New password for {user.username}: {users.reset_password(user)}")
