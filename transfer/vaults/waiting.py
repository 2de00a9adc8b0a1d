"""Keeps a vault that was uploaded and read, until the GM has seen its summary."""

import json
from dataclasses import asdict

from campaigns import pictures
from campaigns.atomic_write import replacing
from campaigns.models import Member
from campaigns.pictures import StoredPicture
from transfer.vaults.files import Remark
from transfer.vaults.manifest import Exported, Manifest
from transfer.vaults.reading import Note, Vault
from transfer.waiting_files import WaitingFiles

FILES = WaitingFiles("waiting-vaults", ".json", kept_seconds=6 * 60 * 60)


def keep(vault: Vault, gm: Member) -> str:
    """Returns the token by which it is asked for."""
    token = FILES.make_room(gm)
    with replacing(FILES.path(gm, token)) as draft, draft.open("w", encoding="utf-8") as file:
        json.dump(asdict(vault), file, ensure_ascii=False)
    return token


def load(gm: Member, token: str) -> Vault | None:
    """None once it is imported, replaced or too old, or if its pictures have been cleared away."""
    if len(token) > 24 or FILES.has_expired(FILES.path(gm, token)):
        return None
    try:
        kept = json.loads(FILES.path(gm, token).read_bytes())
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
    FILES.discard(gm, token)
