"""Draws a stage's examples from its sources."""

import random
from collections.abc import Mapping, Sequence

from training.reader.plain import PlainExample
from training.reader.recipes import Stage
from training.reader.variants import variants


def mixed(stage: Stage, sources: Mapping[str, Sequence[PlainExample]]) -> list[PlainExample]:
    """Return each source as often as the stage reads it, and the variants for the teacher."""
    rng = random.Random(stage.schedule.seed)
    examples: list[PlainExample] = []
    for name, passes in stage.passes.items():
        source = sources[name]
        for _ in range(int(passes)):
            examples += source
        examples += rng.sample(source, round(passes % 1 * len(source)))
    for names, count in stage.variants.items():
        examples += variants([example for name in names for example in sources[name]], count, rng)
    return examples
