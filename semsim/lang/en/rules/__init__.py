"""What changed from A to B, read off the learned links and the dependency graphs."""

from semsim.lang.en.rules.detection import findings
from semsim.lang.en.rules.wording import ALTERATIONS, KINDS, Difference, differences

__all__ = ["ALTERATIONS", "KINDS", "Difference", "differences", "findings"]
