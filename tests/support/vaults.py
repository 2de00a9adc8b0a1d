"""Making, importing and exporting Obsidian vaults."""

import io
import shutil

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from journal.models import Page
from tests.support.zips import zipped


class Folder:
    """A vault on the disk, and the commands for it."""

    def __init__(self, cast, path):
        self.cast, self.path = cast, path

    def holding(self, files):
        shutil.rmtree(self.path, ignore_errors=True)
        for name, content in files.items():
            self.write(name, content)
        return self

    def write(self, name, content):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def imported(self, *flags, into=None):
        return self._run("import_vault", into, *flags)

    def exported(self):
        return self._run("export_vault", None)

    def _run(self, command, cast, *flags):
        printed = io.StringIO()
        campaign = (cast or self.cast).campaign
        call_command(command, str(self.path), "--campaign", str(campaign.pk), *flags, stdout=printed, stderr=printed)
        return printed.getvalue()


def uploaded(someone, files):
    """The reply to the site's form. `files` may be a zip already."""
    content = files if isinstance(files, bytes) else zipped(files)
    return someone.client.post(someone.cast.url("vault"), {"file": SimpleUploadedFile("vault.zip", content)})


def page_at(cast, path):
    folder, _, title = path.rpartition("/")
    return cast.all(Page).get(folder=folder, title=title)


def paths(cast):
    return sorted(f"{page.folder}/{page.title}".lstrip("/") for page in cast.all(Page))
