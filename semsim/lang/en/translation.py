"""Back-translation: into another language and back, to pick up other words for the same things."""

import importlib.util
import re
import shutil
import subprocess
import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from semsim.errors import InputError, ResourceError

DEFAULT_BRIDGES = tuple(
    f"Helsinki-NLP/opus-mt-en-{code},Helsinki-NLP/opus-mt-{code}-en" for code in ("nl", "de", "es")
)
APERTIUM = "apertium:eng-spa"

_FORMS = (
    "A translator is THERE,BACK (two Hugging Face models), MODEL:LANGUAGE (one that takes "
    f"instructions, such as google/flan-t5-base:German) or {APERTIUM}."
)
_INSTALL_NEURAL = "install semsim's neural extra (in its folder: pip install '.[neural]')"
_INSTALL_APERTIUM = "install Apertium (on Debian or Ubuntu: apt install apertium-eng-spa)"
_ONE_AT_A_TIME = threading.Lock()

_LONGEST_PIECE = 400
"""A sentence of more characters is cut, at a space if it has one."""

_BATCH_LINES = 16
"""The lines that a neural translator gets at once."""

_SENTENCE_BREAK = re.compile(r"(?<=[a-z]{2}[.!?]) (?=[A-Z])")
_PIECE = re.compile(rf".{{1,{_LONGEST_PIECE}}}(?: |$)|.{{{_LONGEST_PIECE}}}")
_APERTIUM_SYNTAX = re.compile(r"[\x00-\x1f\\\[\]{}<>^$@/*#]")
_APERTIUM_LINE_END = re.compile(r"\s*\.?\[\]\s*$")


def lacks_apertium(bridges: Sequence[str]) -> bool:
    """Return whether one of the translators is Apertium's, and that program is not installed."""
    needs_it = any(bridge.startswith("apertium:") for bridge in bridges)
    return needs_it and not shutil.which("apertium")


def installed_bridges() -> tuple[str, ...]:
    """Return the paper's three translators if neural models can run, or else Apertium."""
    if importlib.util.find_spec("transformers"):
        return DEFAULT_BRIDGES
    if shutil.which("apertium"):
        return (APERTIUM,)
    raise ResourceError(
        f"Back-translation needs a translator. For Dutch, German and Spanish, {_INSTALL_NEURAL}. "
        f"For Spanish alone, {_INSTALL_APERTIUM}."
    )


def back_translate(texts: Sequence[str], bridge: str) -> list[str]:
    """Return each text after its way through the bridge language and back."""
    # Translators cut long input short, so they get it a sentence at a time.
    pieces_by_text = [_pieces(text) for text in texts]
    all_pieces = [piece for pieces in pieces_by_text for piece in pieces]
    translated = iter(_there_and_back(all_pieces, bridge))
    return [" ".join(islice(translated, len(pieces))).strip() for pieces in pieces_by_text]


def _there_and_back(lines: list[str], bridge: str) -> list[str]:
    if match := re.fullmatch(r"apertium:(\w+)-(\w+)", bridge):
        source, target = match.groups()
        abroad = apertium(lines, f"{source}-{target}")
        return apertium(abroad, f"{target}-{source}")
    if bridge.count(",") == 1:
        model_there, model_back = bridge.split(",")
        abroad = _neural(lines, model_there)
        return _neural(abroad, model_back)
    if match := re.fullmatch(r"(.+):([A-Za-z]+)", bridge):
        model, language = match.groups()
        abroad = _neural(lines, model, f"translate English to {language}: ")
        return _neural(abroad, model, f"translate {language} to English: ")
    raise InputError(f'"{bridge}" is not a translator. {_FORMS}')


def _pieces(text: str) -> list[str]:
    sentences = _SENTENCE_BREAK.split(" ".join(text.split()))
    return [piece.strip() for sentence in sentences for piece in _PIECE.findall(sentence)]


def apertium(lines: list[str], direction: str) -> list[str]:
    if not shutil.which("apertium"):
        raise ResourceError(f"This model back-translates with Apertium: {_INSTALL_APERTIUM}.")
    # A NUL flushes every stage, so that no line's translation depends on its neighbours.
    block = "".join(_APERTIUM_SYNTAX.sub(" ", line) + " .[]\0" for line in lines)
    process = subprocess.run(
        ["apertium", "-z", "-u", "-f", "none", direction], input=block.encode(), capture_output=True
    )
    translated = process.stdout.decode(errors="replace").split("\0")
    if process.returncode or len(translated) < len(lines):
        raise ResourceError(f"Apertium cannot translate {direction}: {_INSTALL_APERTIUM}.")
    return [_APERTIUM_LINE_END.sub("", line).replace("\\", "") for line in translated[: len(lines)]]


def _neural(lines: list[str], name: str, prompt: str = "") -> list[str]:
    with _ONE_AT_A_TIME:
        tokenizer, model = _load(name)
        translated = []
        for first in range(0, len(lines), _BATCH_LINES):
            prompts = [prompt + line for line in lines[first : first + _BATCH_LINES]]
            batch = tokenizer(prompts, return_tensors="pt", padding=True)
            limit = 2 * batch["input_ids"].shape[1] + 16
            output = model.generate(**batch, max_new_tokens=limit, num_beams=1, do_sample=False)
            translated += tokenizer.batch_decode(output, skip_special_tokens=True)
    return translated


@lru_cache(maxsize=6)
def _load(name: str) -> tuple[Any, Any]:
    """Return a translator's tokenizer and model."""
    try:
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
    except ImportError as error:
        raise ResourceError(f"To translate with {name}, {_INSTALL_NEURAL}.") from error
    try:
        return AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise ResourceError(
            f"Cannot load the translator {name} ({str(error).splitlines()[0]}). "
            f"Check its name and the network. Or name another with `translators=`. {_FORMS}"
        ) from error
