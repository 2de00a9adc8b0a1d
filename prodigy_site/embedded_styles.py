"""A style sheet that holds its own fonts and drawings, for a file that is read away from the server."""

from functools import cache

from markupsafe import Markup

from prodigy_site import bundles
from prodigy_site.static_files import FILE_IN_A_STYLE
from screens.take_home.data_addresses import static_data_address


@cache
def embedded_styles(bundle: str) -> Markup:
    styles = bundles.joined(bundle)
    for name in set(FILE_IN_A_STYLE.findall(styles)):
        styles = styles.replace(f"url(/static/{name})", f"url({static_data_address(name)})")
    return Markup(styles)
