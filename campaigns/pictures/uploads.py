"""The picture in a posted form."""

from django.http import HttpRequest

from campaigns.pictures.decoding import StoredPicture, decode, require_small
from campaigns.pictures.saving import store
from rulebook.errors import RuleError


def stored_upload(request: HttpRequest) -> StoredPicture:
    """Decodes and stores the file in the field `picture`. Call before the lock."""
    upload = request.FILES.get("picture")
    if upload is None:
        raise RuleError("Choose a picture: a JPEG, PNG or WebP file.")
    name = upload.name or ""
    require_small(upload.size or 0, name)
    return store(decode(upload.read(), name))
