"""Sends a zip without holding it in memory."""

from collections.abc import Callable
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse


def zip_download(write: Callable[[IO[bytes]], object], file_name: str) -> FileResponse:
    with ExitStack() as unless_it_is_written:
        file = unless_it_is_written.enter_context(TemporaryFile())
        write(file)
        unless_it_is_written.pop_all()  # The response closes it.
    file.seek(0)
    headers = {"Content-Encoding": "identity"}  # Or it would be compressed again, and lose its length.
    response = FileResponse(
        file, as_attachment=True, filename=file_name, content_type="application/zip", headers=headers
    )
    response.block_size = 256 * 1024
    return response
