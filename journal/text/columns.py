"""The columns of a page that follow from its text. None depends on what is hidden today, so none goes stale."""

from campaigns.text import passages
from campaigns.text.alphabet import fold
from journal.text import links
from journal.text.labels import labels_of
from journal.text.links import Link


def derived_columns(text: str) -> dict[str, str]:
    """The text, and all that follows from it."""
    columns = columns_of(text)
    return columns | labels_of(text, columns["public_text"])


def columns_of(text: str) -> dict[str, str]:
    """Without the aliases and tags, which stay as they are when only links change."""
    public, _ = passages.split(text, close_gaps=False)
    public = links.replaced(public.rstrip(), links.without_secret_name)
    words, listed = _words_and_links(text)
    if public == text:
        public_words, public_listed = words, listed
    else:
        public_words, public_listed = _words_and_links(public)
    return {
        "text": text,
        "public_text": public,
        "words": words,
        "public_words": public_words,
        "links": listed,
        "public_links": public_listed,
    }


def listed_links(column: str) -> list[str]:
    """What stands between the brackets of each link in a `links` column."""
    return [line.rpartition("\t")[0] for line in column.split("\n") if line]


def _words_and_links(text: str) -> tuple[str, str]:
    """An untied link is listed with its folded name, so that a query can find the pages that may mean a thing."""
    lines = []

    def label_alone(link: Link) -> str:
        folded_name = ""
        if not link.key:
            folded_name = links.folded_name(link.name + link.heading)
        lines.append(f"{link.stored[2:-2]}\t{folded_name}")
        return f" {link.label_text} "

    return fold(links.replaced(text, label_alone)), "\n".join(lines)
