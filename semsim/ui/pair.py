"""A pair with all that its score depends on, as one value for links, pins and examples."""

from typing import NamedTuple

from semsim.lang import registry
from semsim.pipeline.scoring import models

OWN_MODEL = "own"

Links = tuple[tuple[int, int], ...]
"""Each as the positions of its word in A and in B."""


class ScoreInputs(NamedTuple):
    a: str
    b: str
    model: str = models.DEFAULT
    forced: Links = ()
    forbidden: Links = ()
    question: str = ""
    language: str = registry.DEFAULT.code

    @property
    def wishes(self) -> dict[tuple[int, int], bool]:
        return dict.fromkeys(self.forbidden, False) | dict.fromkeys(self.forced, True)

    def swapped(self) -> "ScoreInputs":
        return self._replace(
            a=self.b,
            b=self.a,
            forced=tuple((j, i) for i, j in self.forced),
            forbidden=tuple((j, i) for i, j in self.forbidden),
            language=",".join(reversed(self.language.split(","))),
        )
