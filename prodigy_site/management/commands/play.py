"""`manage.py play`: everything between a fresh clone and an evening at the table."""

import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections
from django.urls import reverse

from campaigns.accounts import sign_in_links
from campaigns.web import hosts
from prodigy_site import data_folder, database
from prodigy_site.backups import copies, restore
from prodigy_site.server import is_every_address, listen, serve
from prodigy_site.serving.application import Application
from transfer.demo import ensure_demo


class Command(BaseCommand):
    help = "Prepare the database, serve the site and print the GM's sign-in link."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a ready-to-play campaign, once")
        parser.add_argument("--host", default="0.0.0.0", help="listen on this address alone (default: all)")
        parser.add_argument("--port", type=int, default=8000, help="the port (default: 8000; 0 picks a free one)")
        parser.add_argument("--data-dir", help="the folder for the database and the secret key")  # Read in cli.py.
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *args: Any, demo: bool, host: str, port: int, no_browser: bool, **options: Any) -> None:
        if options["data_dir"]:
            raise CommandError("Write --data-dir in full.")
        host = host.strip("[]")  # An IPv6 address may come as a link has it.
        listener = listen(host, port)
        gm_site, phone_site = _addresses(host, port=listener.getsockname()[1])

        with ExitStack() as stack:
            keeper = None
            if copies.applies():
                stack.enter_context(restore.in_use())
                keeper = copies.Keeper()
            gm_url, player_lines = _prepare_database(demo, gm_site, phone_site)

            def ready() -> None:
                self._announce(gm_url, player_lines)
                if not no_browser:
                    threading.Thread(target=webbrowser.open, args=[gm_url], daemon=True).start()

            # An action that is under way at the end is finished first, so that it is in the keeper's last backup.
            application = Application()
            serve(listener, ready, application, meanwhile=keeper, finish=application.finish)

    def _announce(self, gm_url: str, player_lines: list[str]) -> None:
        self.stdout.write(f"Prodigy is running, with its data in {settings.DATA_DIR}. Ctrl-C stops it.")
        self.stdout.write(f"GM: {gm_url}")
        for line in player_lines:
            self.stdout.write(line)
        self.stdout.flush()
        if warning := data_folder.warning(settings.DATA_DIR):
            self.stderr.write(warning)


def _addresses(host: str, port: int) -> tuple[str, str]:
    """The site's address for the GM, and for phones. A host that was asked for becomes one that the site answers to."""
    if is_every_address(host):
        gm_host = "localhost"
        phone_host = hosts.for_phones()[0]
    else:
        if ":" in host:
            host = f"[{host}]"
        gm_host = phone_host = host
        settings.PRODIGY_HOSTS.append(host)
        settings.ALLOWED_HOSTS.append(host)
    if settings.PRODIGY_HTTPS:
        behind_proxy = f"https://{settings.PRODIGY_HOSTS[0]}"
        return behind_proxy, behind_proxy
    return f"http://{gm_host}:{port}", f"http://{phone_host}:{port}"


def _prepare_database(demo: bool, gm_site: str, phone_site: str) -> tuple[str, list[str]]:
    """Returns the GM's new link, and a line to print for each player of the demo."""
    player_lines = []
    with database.upgraded():
        gm = sign_in_links.owner()
        if demo:
            for player in ensure_demo(gm).members.players():
                player_lines.append(f"Player {player.name}: {phone_site}{player.link_path}")
        gm_url = gm_site + reverse("sign_in", args=[sign_in_links.new_gm_link(gm)])
    connections.close_all()
    return gm_url, player_lines
