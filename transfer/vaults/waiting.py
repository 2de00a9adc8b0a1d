"""Keeps a vault that was uploaded and read, until the GM has seen its summary. Each GM's seat has one at a time."""

import json
import secrets
import time
from dataclasses import asdict
from pathlib import Path

from django.conf import settings

from campaigns import pictures
from campaigns.atomic_write import replacing
from campaigns.models import Member
from campaigns.pictures import StoredPicture
from transfer.vaults.files import Remark
from transfer.vaults.manifest import Exported, Manifest
from transfer.vaults.reading import Note, Vault

KEPT_SECONDS = 6 * 60 * 60


def keep(vault: Vault, gm: Member) -> str:
    """Returns the token by which it is asked for."""
    for path in _folder().glob("*.json"):
        if path.name.startswith(f"{gm.pk}-") or _has_expired(path):
            path.unlink(missing_ok=True)
    token = secrets.token_hex(12)
    with replacing(_path(gm, token)) as draft, draft.open("w", encoding="utf-8") as file:
        json.dump(asdict(vault), file, ensure_ascii=False)
    return token


def load(gm: Member, token: str) -> Vault | None:
    """None once it is imported, replaced or too old, or if its pictures have been cleared away."""
    if len(token) > 24 or _has_expired(_path(gm, token)):
        return None
    try:
        kept = json.loads(_path(gm, token).read_bytes())
    except FileNotFoundError:
        return None
    exported = {path: Exported(**values) for path, values in kept["manifest"]["files"].items()}
    vault = Vault(
        notes=[Note(**values) for values in kept["notes"]],
        pictures={path: StoredPicture(**values) for path, values in kept["pictures"].items()},
        skipped=[Remark(*values) for values in kept["skipped"]],
        warnings=[Remark(*values) for values in kept["warnings"]],
        manifest=Manifest(kept["manifest"]["campaign"], exported),
    )
    if all(pictures.storage().exists(pictures.file_name(picture.digest)) for picture in vault.pictures.values()):
        return vault
    return None


def discard(gm: Member, token: str) -> None:
    _path(gm, token).unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "waiting-vaults"


def _path(gm: Member, token: str) -> Path:
    return _folder() / f"{gm.pk}-{token}.json"


def _has_expired(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime > KEPT_SECONDS
    except FileNotFoundError:
        return True
