"""Chat messages, as the interfaces of language models write them, and the texts in them."""

from typing import Any

USER = "user"
ASSISTANT = "assistant"

# The names are those of OpenAI, Anthropic, Gemini, LangChain, ragas and ShareGPT.
_SPEAKER_FIELDS = ("role", "from", "type")
_CONTENT_FIELDS = ("content", "value", "parts")
_SPEAKERS = {
    "user": USER,
    "human": USER,
    "assistant": ASSISTANT,
    "ai": ASSISTANT,
    "gpt": ASSISTANT,
    "model": ASSISTANT,
}
_SPOKEN_PARTS = ("text", "input_text", "output_text", "refusal")


def speakers(value: Any) -> list[str]:
    """Return who speaks in each turn of a message or a list of them; nobody if it is neither."""
    return [speaker for speaker, _ in _turns(value)]


def last_turn(value: Any, speaker: str) -> str:
    """Return the text of that speaker's last turn. It is empty if the turn only calls a tool."""
    contents = [content for who, content in _turns(value) if who == speaker]
    if not contents:
        return ""
    return contents[-1] if isinstance(contents[-1], str) else spoken_text(contents[-1]) or ""


def spoken_text(parts: Any) -> str | None:
    """Return the text in a message's parts, without reasoning or tool calls, or else None."""
    if not isinstance(parts, list):
        return None
    texts = [
        part.get("text") or part.get("refusal")
        for part in parts
        if isinstance(part, dict)
        and part.get("type", "text") in _SPOKEN_PARTS
        and not part.get("thought")
    ]
    return "\n\n".join(text for text in texts if isinstance(text, str)) or None


def _turns(value: Any) -> list[tuple[str, Any]]:
    """Return the speaker and the content of each turn of the user or the assistant."""
    turns = []
    for message in value if isinstance(value, list) else [value]:
        if not isinstance(message, dict):
            return []
        name = next((message[field] for field in _SPEAKER_FIELDS if field in message), None)
        contents = [message[field] for field in _CONTENT_FIELDS if field in message]
        speaker = _SPEAKERS.get(name.lower()) if isinstance(name, str) else None
        if speaker and (contents or "role" in message):
            turns.append((speaker, next(iter(contents), None)))
    return turns
