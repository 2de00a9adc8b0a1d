"""The pictures of a file's rows. A row gets only a picture that came with it, whatever digest it names."""

from collections.abc import Iterator, Mapping

from django.template.defaultfilters import pluralize

from campaigns import pictures
from campaigns.models import Picture
from campaigns.pictures import DecodedPicture
from journal.text import embeds
from rulebook.errors import RuleError
from transfer.archives import Entry
from transfer.campaign_file.format import Model, Row, Tables, links

MOST_NAMED = 20
PictureFiles = Mapping[str, Entry]


def without_unused(tables: Tables) -> Tables:
    """Without the pictures that no row shows, and no text."""
    used = {row[column] for row, column in _uses(tables)}
    texts = (value for rows in tables.values() for row in rows for value in row.values() if isinstance(value, str))
    used.update(pk for text in texts for pk in embeds.ids_in(text))
    return tables | {Picture: [row for row in tables[Picture] if row["id"] in used]}


def without_missing(tables: Tables, files: PictureFiles) -> Tables:
    kept = [row for row in tables[Picture] if row["digest"] in files]
    kept_ids = {row["id"] for row in kept}
    tables = tables | {Picture: kept}
    for model, rows in tables.items():
        for column in _picture_columns(model):
            rows = [row if row[column] in kept_ids else row | {column: None} for row in rows]
            tables[model] = rows
    return tables


def decoded(row: Row, files: PictureFiles) -> DecodedPicture:
    entry = files[row["digest"]]
    try:
        return pictures.decode(entry.read(pictures.MOST_BYTES), entry.path.name)
    except RuleError as refusal:
        raise RuleError(f"The picture “{row['name'] or row['id']}” cannot be read. {refusal.message}") from None


def stored(rows: list[Row], files: PictureFiles) -> list[Row]:
    """Stores each picture, one at a time. The rows then say what their files really hold."""
    found: dict[str, Row] = {}
    for row in rows:
        if row["digest"] not in found:
            picture = pictures.store(decoded(row, files))
            found[row["digest"]] = {"digest": picture.digest, "width": picture.width, "height": picture.height}
    return [row | found[row["digest"]] for row in rows]


def note_on_missing(tables: Tables, files: PictureFiles) -> str:
    """For the GM. Empty if no picture that is in use is missing."""
    if all(row["digest"] in files for row in tables[Picture]):
        return ""
    missing = [row for row in without_unused(tables)[Picture] if row["digest"] not in files]
    if not missing:
        return ""
    owners = {row[column]: row["name"] for row, column in _uses(tables) if "name" in row}
    names = [f"{owners.get(row['id'], 'in a text')} ({row['name'] or 'unnamed'})" for row in missing[:MOST_NAMED]]
    if len(missing) > MOST_NAMED:
        names.append(f"and {len(missing) - MOST_NAMED} more")
    count = f"{len(missing)} picture{pluralize(len(missing), ' is,s are')}"
    return f"{count} missing, since the file did not hold them: {', '.join(names)}. An exported zip carries pictures."


def _picture_columns(model: Model) -> list[str]:
    return [name for name, link in links(model).items() if link.related_model is Picture]


def _uses(tables: Tables) -> Iterator[tuple[Row, str]]:
    for model, rows in tables.items():
        for column in _picture_columns(model):
            yield from ((row, column) for row in rows)
