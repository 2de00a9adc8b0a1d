"""Pictures. One is decoded and stored before the lock is taken, and then given its row inside an action."""

from campaigns.pictures.decoding import MOST_BYTES, MOST_PIXELS, DecodedPicture, StoredPicture, decode, require_small
from campaigns.pictures.files import SIZES, file_name, file_names, storage
from campaigns.pictures.saving import add_picture, store

__all__ = [
    "MOST_BYTES",
    "MOST_PIXELS",
    "SIZES",
    "DecodedPicture",
    "StoredPicture",
    "add_picture",
    "decode",
    "file_name",
    "file_names",
    "require_small",
    "storage",
    "store",
]
