"""Making and opening zips."""

import io
import zipfile

from transfer.campaign_file.writing import export_zip


def zipped(files, method=zipfile.ZIP_DEFLATED):
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return made.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def exported(campaign):
    made = io.BytesIO()
    export_zip(campaign, made)
    return made.getvalue()


def zipped_again_on_a_mac(content):
    """After unpacking it into a folder, and looking in there."""
    files = {f"Our campaign/{name}": file for name, file in unzipped(content).items()}
    forks = {"__MACOSX/" + "/._".join(name.rsplit("/", 1)): b"\0\5" for name in files}
    return zipped({"Our campaign/": b"", "Our campaign/.DS_Store": b"\0", **files, **forks})
