"""What changed from A to B, read off the learned links and the dependency graphs."""

from semsim.differences.detection import findings
from semsim.differences.wording import ALTERATIONS, KINDS, Difference, differences

__all__ = ["ALTERATIONS", "KINDS", "Difference", "differences", "findings"]
