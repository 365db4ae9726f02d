"""The pairs in the Example menu, each of which shows one thing."""

from typing import Any

from semsim.lang.examples import EXAMPLES as IN_OTHER_LANGUAGES
from semsim.pipeline.scoring import models
from semsim.ui.pair import ScoreInputs

# Pairs by their titles.
ExampleList = dict[str, ScoreInputs]


_PAIRS = {
    "Almost a paraphrase": (
        "The famous painter passed away at his home in Lisbon on Sunday.",
        "The artist died at home in Lisbon on Monday.",
    ),
    "A rewrite with two errors": (
        "The trial enrolled 240 patients, and those who took the drug every morning recovered "
        "about three days sooner than the others, although some of them had headaches in the "
        "first week.",
        "In a study of 240 patients, people given the medicine each morning got better roughly "
        "three weeks earlier than the rest, and none of them had headaches during the first week.",
    ),
    "Active and passive": (
        "The committee approved the new budget on Monday.",
        "On Monday the new budget was accepted by the panel.",
    ),
    "A negation": ("The ferry runs on Sundays.", "The ferry doesn't run on Sundays."),
    "Swapped roles": ("The landlord sued the tenant.", "The tenant sued the landlord."),
    "A changed number": ("The bridge is 300 metres long.", "The bridge is 900 metres long."),
    "No words in common": ("Physicians prescribe medication.", "Doctors give out drugs."),
    "Unrelated": ("The lentils need more salt.", "Parliament adjourned until spring."),
    "A word and a sense": ("money", "bank#n#2"),
    "Two long sentences": (
        "After three days of heavy rain, the river that runs through the old town burst its banks "
        "on Tuesday night, flooding dozens of homes and shops and forcing the council to close "
        "both bridges until further notice.",
        "Both bridges were shut by local officials on Tuesday, and many houses and stores were "
        "under water, when the river overflowed in the historic centre following days of storms.",
    ),
    "A summary and its source": (
        "The town library will close for eight months from March while its roof is replaced. "
        "Surveyors found rot in the beams last autumn, after water came through the ceiling of "
        "the reading room. The work is expected to cost £640,000, of which a heritage fund will "
        "pay half.\n\nDuring the closure a smaller service will run from the old post office on "
        "Market Street. It will open four days a week and hold about a fifth of the books. "
        "Readers can order any other title online and collect it there.\n\nThe children's story "
        "hour moves to the community hall. No jobs will be lost, the council said.",
        "The library is to shut for eight months so that it can get a new roof. "
        "A temporary branch in the old post office will be open six days a week. "
        "A heritage fund and a local bank are helping to pay for the repairs.",
    ),
    "A reply and the right answer": (
        "Canberra",
        "Many people think of Sydney first, but the capital is in fact Canberra.",
    ),
}
# The settings of the examples that need a particular model.
_SETTINGS: dict[str, dict[str, Any]] = {
    "A word and a sense": {"model": "word-sense"},
    "A summary and its source": {"model": "support"},
    "A reply and the right answer": {
        "model": "answer",
        "question": "What is the capital of Australia?",
    },
}
EXAMPLES: ExampleList = {
    **{name: ScoreInputs(a, b, **_SETTINGS.get(name, {})) for name, (a, b) in _PAIRS.items()},
    **{
        name: ScoreInputs(a, b, models.default_for(language), language=language)
        for name, (a, b, language) in IN_OTHER_LANGUAGES.items()
    },
}
