"""One page at a time, without a browser."""

import html
import re

from streamlit.testing.v1 import AppTest


def _script(module, path):
    import importlib

    from semsim.ui import address

    address.follow(path)
    importlib.import_module(module).show()
    address.remember(path)


def open_page(module, path="", **query):
    app = AppTest.from_function(_script, args=(module, path), default_timeout=300)
    app.query_params.update(query)
    return run(app)


def run(changed):
    app = changed.run()
    assert not app.exception
    return app


def labelled(widgets, label):
    (found,) = [widget for widget in widgets if widget.label.startswith(label)]
    return found


def shown(app):
    """The text of the page's own HTML."""
    markup = " ".join(element.proto.body for element in app.get("html"))
    return " ".join(
        html.unescape(re.sub(r"<style.*?</style>|<[^>]+>", "", markup, flags=re.S)).split()
    )
