"""Back-translation: into another language and back, to pick up other words for the same things."""

import importlib.util
import re
import shutil
import subprocess
import threading
from collections.abc import Sequence
from functools import lru_cache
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
_LONGEST_PIECE = 400
_ONE_AT_A_TIME = threading.Lock()


def installed_bridges() -> tuple[str, ...]:
    """The paper's Dutch, German and Spanish if neural models can run, else Apertium's Spanish."""
    if importlib.util.find_spec("transformers"):
        return DEFAULT_BRIDGES
    if shutil.which("apertium"):
        return (APERTIUM,)
    raise ResourceError(
        f"Back-translation needs a translator. For Dutch, German and Spanish, {_INSTALL_NEURAL}. "
        f"For Spanish alone, {_INSTALL_APERTIUM}."
    )


def back_translate(texts: Sequence[str], bridge: str) -> list[str]:
    # Translators cut long input short, so they get it a sentence at a time.
    pieces = [_pieces(text) for text in texts]
    flat = [piece for listed in pieces for piece in listed]
    if match := re.fullmatch(r"apertium:(\w+)-(\w+)", bridge):
        source, target = match.groups()
        back = _apertium(_apertium(flat, f"{source}-{target}"), f"{target}-{source}")
    elif bridge.count(",") == 1:
        there, home = bridge.split(",")
        back = _neural(_neural(flat, there), home)
    elif match := re.fullmatch(r"(.+):([A-Za-z]+)", bridge):
        name, language = match.groups()
        abroad = _neural(flat, name, f"translate English to {language}: ")
        back = _neural(abroad, name, f"translate {language} to English: ")
    else:
        raise InputError(f'"{bridge}" is not a translator. {_FORMS}')
    remaining = iter(back)
    return [" ".join(next(remaining) for _ in listed).strip() for listed in pieces]


def _pieces(text: str) -> list[str]:
    sentences = re.split(r"(?<=[a-z]{2}[.!?]) (?=[A-Z])", " ".join(text.split()))
    chunk = re.compile(rf".{{1,{_LONGEST_PIECE}}}(?: |$)|.{{{_LONGEST_PIECE}}}")
    return [piece.strip() for sentence in sentences for piece in chunk.findall(sentence)]


def _apertium(lines: list[str], direction: str) -> list[str]:
    if not shutil.which("apertium"):
        raise ResourceError(f"This model back-translates with Apertium: {_INSTALL_APERTIUM}.")
    # A NUL flushes every stage, so that no line's translation depends on its neighbours.
    block = "".join(re.sub(r"[\x00-\x1f\\\[\]{}<>^$@/*#]", " ", line) + " .[]\0" for line in lines)
    done = subprocess.run(
        ["apertium", "-z", "-u", "-f", "none", direction], input=block.encode(), capture_output=True
    )
    translated = done.stdout.decode(errors="replace").split("\0")
    if done.returncode or len(translated) < len(lines):
        raise ResourceError(f"Apertium cannot translate {direction}: {_INSTALL_APERTIUM}.")
    return [
        re.sub(r"\s*\.?\[\]\s*$", "", line).replace("\\", "") for line in translated[: len(lines)]
    ]


def _neural(lines: list[str], name: str, prompt: str = "") -> list[str]:
    with _ONE_AT_A_TIME:
        tokenizer, model = _load(name)
        translated = []
        for first in range(0, len(lines), 16):
            prompts = [prompt + line for line in lines[first : first + 16]]
            batch = tokenizer(prompts, return_tensors="pt", padding=True)
            limit = 2 * batch["input_ids"].shape[1] + 16
            output = model.generate(**batch, max_new_tokens=limit, num_beams=1, do_sample=False)
            translated += tokenizer.batch_decode(output, skip_special_tokens=True)
    return translated


@lru_cache(maxsize=6)
def _load(name: str) -> tuple[Any, Any]:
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
