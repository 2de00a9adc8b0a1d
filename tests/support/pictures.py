"""Picture files, as a browser sends them."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def saved(image, file_format="PNG", **options):
    written = io.BytesIO()
    image.save(written, file_format, **options)
    return written.getvalue()


def png(colour="red", size=(40, 30)):
    return saved(Image.new("RGB", size, colour))


def upload(colour="red", name="photo.png", size=(40, 30)):
    return SimpleUploadedFile(name, png(colour, size))
