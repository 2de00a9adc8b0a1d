"""Keeps a decoded picture: first its files, then its row."""

from django.core.files.base import ContentFile

from campaigns.log.action import Action
from campaigns.models import Picture
from campaigns.pictures.decoding import DecodedPicture, StoredPicture
from campaigns.pictures.files import file_name, storage


def store(decoded: DecodedPicture) -> StoredPicture:
    """Call before the lock. A file that is there already stays as it is.

    The result holds no files, so any number of them can wait for their action.
    """
    for size, content in decoded.files.items():
        name = file_name(decoded.digest, size)
        if not storage().exists(name):
            storage().save(name, ContentFile(content))
    return StoredPicture(decoded.digest, decoded.name, decoded.width, decoded.height)


def add_picture(action: Action, stored: StoredPicture) -> Picture:
    """Always a new row, so that nobody learns of a secret picture by sending the same file."""
    picture = Picture(
        campaign=action.campaign, digest=stored.digest, name=stored.name, width=stored.width, height=stored.height
    )
    if not action.is_gm:
        picture.sent_by = action.member
    picture.save()
    return picture
