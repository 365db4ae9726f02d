"""How a link stands in a document's text."""

import re


def linked(text: str, target: str) -> str:
    """Return a link's text with its target, unless the text shows it or it is in the document."""
    target = re.sub(r"\s", "%20", target.strip())
    is_shown = target.removeprefix("mailto:").rstrip("/") == text.strip().rstrip("/")
    if is_shown or not target or target.startswith("#"):
        return text
    return f"{text.rstrip()} [{target}]"
