"""The list that an export leaves at the top of its vault.

By it a later export knows which files are its own, and an import knows which page each note was written from.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, field

from django.utils.crypto import salted_hmac

from campaigns.models import Campaign
from campaigns.text.alphabet import UNSTORABLE

FILE_NAME = "prodigy-export.json"
MOST_BYTES = 20_000_000


@dataclass(frozen=True)
class Exported:
    """One file."""

    key: str
    """Of the page, the thing or the picture, such as `page:12`."""
    name: str
    """Its title or its name, which a file's name may not be able to spell."""
    folder: str
    file_digest: str
    text_digest: str
    """Of a page's stored text, to tell if it was edited on the site afterwards."""


@dataclass(frozen=True)
class Manifest:
    campaign: str = ""
    files: dict[str, Exported] = field(default_factory=dict)

    def to_json(self) -> bytes:
        return json.dumps(asdict(self), ensure_ascii=False, indent=1).encode()


def mark_of(campaign: Campaign) -> str:
    """It differs for every campaign on every site, and tells nothing else."""
    return salted_hmac("exported vault", f"{campaign.pk} {campaign.seed}").hexdigest()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def parse(content: bytes) -> Manifest | None:
    """None if it is damaged."""
    try:
        listed = json.loads(content)
        files = {path: Exported(**values) for path, values in listed["files"].items()}
        texts = [listed["campaign"], *files, *(value for file in files.values() for value in vars(file).values())]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    if all(isinstance(text, str) and not UNSTORABLE.search(text) for text in texts):
        return Manifest(listed["campaign"], files)
    return None
