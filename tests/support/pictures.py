"""Picture files, as a browser sends them."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.models import Picture


def saved(image, file_format="PNG", **options):
    written = io.BytesIO()
    image.save(written, file_format, **options)
    return written.getvalue()


def png(colour="red", size=(40, 30)):
    return saved(Image.new("RGB", size, colour))


def upload(colour="red", name="photo.png", size=(40, 30)):
    return SimpleUploadedFile(name, png(colour, size))


def sent_for_a_text(someone, colour="red", name="photo.png"):
    """What the editor writes once the picture has arrived, and the picture's id."""
    response = someone.post("add_picture_to_text", picture=upload(colour, name))
    assert response.status_code == 200, response.text
    return response.json()["embed"], someone.cast.all(Picture).last().pk


def sees(someone, picture_id):
    response = someone.get("picture", picture_id, "small")
    assert response.status_code in (200, 404)
    return response.status_code == 200
