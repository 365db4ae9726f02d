"""A pair with all that its score depends on, as one value for links, pins and examples."""

from typing import NamedTuple

from semsim.lang import registry
from semsim.pipeline.scoring import models

# The name, in menus and links, of the model that the visitor has trained or uploaded.
OWN_MODEL = "own"

# Each link as the positions of its word in A and in B.
Links = tuple[tuple[int, int], ...]


class ScoreInputs(NamedTuple):
    """Two texts, and every setting that changes their score."""

    a: str
    b: str
    model: str = models.DEFAULT
    forced: Links = ()
    forbidden: Links = ()
    question: str = ""
    language: str = registry.AUTO

    @property
    def texts(self) -> tuple[str, str]:
        return self.a, self.b

    @property
    def wishes(self) -> dict[tuple[int, int], bool]:
        """Return True for each forced link, and False for each forbidden one."""
        return dict.fromkeys(self.forbidden, False) | dict.fromkeys(self.forced, True)

    def swapped(self) -> "ScoreInputs":
        """Return the pair with A and B exchanged, in its links and languages too."""
        return self._replace(
            a=self.b,
            b=self.a,
            forced=tuple((in_b, in_a) for in_a, in_b in self.forced),
            forbidden=tuple((in_b, in_a) for in_a, in_b in self.forbidden),
            language=",".join(reversed(self.language.split(","))),
        )
