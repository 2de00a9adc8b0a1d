"""`manage.py play`: everything between a fresh clone and an evening at the table."""

import threading
import webbrowser
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections
from django.urls import reverse

from campaigns.accounts import sign_in_links
from campaigns.web import hosts
from prodigy_site import data_folder, database
from prodigy_site.backups import copies, restore
from prodigy_site.handler import Handler
from prodigy_site.server import is_every_address, listen, serve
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
        port = listener.getsockname()[1]
        if is_every_address(host):
            gm_host, phone_host = "localhost", hosts.for_phones()[0]
        else:
            gm_host = phone_host = f"[{host}]" if ":" in host else host
            settings.PRODIGY_HOSTS.append(phone_host)
            settings.ALLOWED_HOSTS.append(phone_host)
        gm_site, phone_site = f"http://{gm_host}:{port}", f"http://{phone_host}:{port}"
        if settings.PRODIGY_HTTPS:
            gm_site = phone_site = f"https://{settings.PRODIGY_HOSTS[0]}"

        with ExitStack() as stack:
            if copies.applies():
                stack.enter_context(restore.in_use())
            with database.upgraded():
                gm = sign_in_links.owner()
                players = list(ensure_demo(gm).members.players()) if demo else []
                gm_url = gm_site + reverse("sign_in", args=[sign_in_links.new_gm_link(gm)])
            connections.close_all()

            def ready() -> None:
                self.stdout.write(f"Prodigy is running, with its data in {settings.DATA_DIR}. Ctrl-C stops it.")
                self.stdout.write(f"GM: {gm_url}")
                for player in players:
                    self.stdout.write(f"Player {player.name}: {phone_site}{player.link_path}")
                self.stdout.flush()
                if warning := data_folder.warning(settings.DATA_DIR):
                    self.stderr.write(warning)
                if not no_browser:
                    threading.Thread(target=webbrowser.open, args=[gm_url], daemon=True).start()

            handler = Handler()
            serve(listener, ready, handler, meanwhile=_backing_up(handler))


@contextmanager
def _backing_up(handler: Handler) -> Iterator[None]:
    with ExitStack() as stack:
        if copies.applies():
            stack.enter_context(copies.Keeper())
        yield
        handler.threads.shutdown()  # An action that is under way belongs in the last backup.
