"""Takes the secrets out of a world's rows. Links in texts are dealt with later, once it is known what leaves."""

from collections.abc import Collection
from operator import itemgetter

from campaigns.text.prose import prose_fields, public_part
from cities.models import Block, City, Neighborhood, Pin
from transfer.campaign_file.format import Model, Row, Tables, links
from transfer.packs.rows import Ref, Rows
from transfer.packs.tables import ARTICLES, PACKED, carried_links, defaults, packed_models, private_columns
from wares.models import BlockWare, KindWare


def without_secrets(tables: Tables, chosen: Collection[Ref]) -> Tables:
    """What was chosen stays even if it is hidden. Any other hidden row goes, with all that cannot be without it."""
    tables = tables | {BlockWare: _open_wares(tables)} | _revealed_rows(tables)
    kept: Tables = {}
    kept_ids: dict[Model, set[int | None]] = {}
    for model in packed_models():
        kept[model] = []
        for row in tables[model]:
            if PACKED[model].is_secret(row) and Ref(model, row["id"]) not in chosen:
                continue
            public = _public_side(model, row, kept_ids)
            if _is_whole(model, public, kept_ids):
                kept[model].append(public)
        kept_ids[model] = {None, *(row["id"] for row in kept[model])}
    kept[Pin] = _pins_on_open_maps(Rows(kept))
    return kept


def _public_side(model: Model, row: Row, kept_ids: dict[Model, set[int | None]]) -> Row:
    table = PACKED[model]
    emptied = set(private_columns(model))
    for switch in table.switches:
        if switch.hides(row):
            emptied.update(switch.covers)
    for link, *with_it in table.may_name_a_secret:
        if row[link] not in kept_ids[links(model)[link].related_model]:
            emptied.update([link, *with_it])
    prose = {name: public_part(row[name]).strip() for name in prose_fields(model)}
    return row | prose | defaults(model, emptied)


def _is_whole(model: Model, row: Row, kept_ids: dict[Model, set[int | None]]) -> bool:
    """A hook that was one secret passage is not."""
    if any(not field.blank and not row[name] for name, field in prose_fields(model).items()):
        return False
    return all(row[name] in kept_ids[link.related_model] for name, link in carried_links(model).items())


def _revealed_rows(tables: Tables) -> Tables:
    """Of the tables whose rows are secret unless another reveals them."""
    revealed = {}
    for model, table in PACKED.items():
        if table.reveals:
            key_of = itemgetter(*table.part_of, *table.key)
            keys = {key_of(row) for row in tables[model]}
            revealed[table.reveals] = [row for row in tables[table.reveals] if key_of(row) in keys]
    return revealed


def _open_wares(tables: Tables) -> list[Row]:
    """A block's ware may take its secrecy from its kind's, or hide what the kind sells openly."""
    kind_ids = {block["id"]: block["kind"] for block in tables[Block]}
    usual = {(ware["kind"], *(ware[name] for name in ARTICLES)): ware for ware in tables[KindWare]}
    wares = []
    for ware in tables[BlockWare]:
        of_its_kind = usual.get((kind_ids[ware["block"]], *(ware[name] for name in ARTICLES)))
        is_sold_openly_by_its_kind = of_its_kind is not None and not of_its_kind["secret"]
        is_open = ware["secret"] is False or (ware["secret"] is None and of_its_kind is None)
        if is_sold_openly_by_its_kind and ware["secret"]:
            wares.append(ware | {"dropped": True, "secret": None, "price": None})
        elif is_sold_openly_by_its_kind or (is_open and not ware["dropped"]):
            wares.append(ware)
    return wares


def _pins_on_open_maps(rows: Rows) -> list[Row]:
    mapped = [city for city in rows.refs(City) if rows[city]["map"]]
    places = {part for city in mapped for part in rows.with_parts(city) if part.model in (Neighborhood, Block)}
    return [rows[pin] for pin in rows.refs(Pin) if rows.whole_of(pin) in places]
