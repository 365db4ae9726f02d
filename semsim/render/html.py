"""HTML tables, for pages and reports."""

from collections.abc import Sequence

from semsim.evaluation.summary import Listing
from semsim.render.svg import escape


def table(head: Sequence[str], rows: Sequence[Sequence[str]], classes: str = "") -> str:
    """A table of cells that are HTML already."""
    header = "".join(f"<th>{cell}</th>" for cell in head)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="plain {classes}"><thead><tr>{header}</tr></thead>{body}</table>'


def listing_table(listing: Listing) -> str:
    rows = [list(map(escape, line)) for line in listing.lines]
    drawn = table(list(map(escape, listing.head)), rows) if rows else ""
    return drawn + f"<p><small>{escape(listing.remark)}</small></p>" * bool(listing.remark)
