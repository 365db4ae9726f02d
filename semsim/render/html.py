"""HTML from the templates. Whatever goes into them is escaped, unless it is `Markup`."""

from typing import Any

import jinja2
from markupsafe import Markup, escape

from semsim.core.difference import in_percent
from semsim.render.direction import Writing, isolate_quotations
from semsim.render.typography import grade, shorten, signed, without_controls


def as_html(value: object) -> Markup:
    """Return the value escaped, and without the control characters that XML forbids."""
    return Markup(without_controls(escape(value)))


_LOADER = jinja2.PackageLoader("semsim.render")
_TEMPLATES = jinja2.Environment(
    loader=_LOADER,
    autoescape=True,
    finalize=as_html,
    undefined=jinja2.StrictUndefined,
    extensions=["jinja2.ext.do"],
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(
    number=lambda value, spec=".2f": format(value, spec),
    direction=lambda text: Writing.of(str(text)).direction,
    isolated=isolate_quotations,
    grade=grade,
    in_percent=in_percent,
    shorten=shorten,
    signed=signed,
)


def macros(template: str) -> Any:
    """Return a template's macros, as functions that return `Markup`."""
    return _TEMPLATES.get_template(f"{template}.html").module


def source(name: str) -> str:
    """Return a style sheet or script from beside the templates."""
    return _LOADER.get_source(_TEMPLATES, name)[0]


def document(template: str, **values: object) -> str:
    """Return a whole template, filled in with the values."""
    return _TEMPLATES.get_template(f"{template}.html").render(values)
