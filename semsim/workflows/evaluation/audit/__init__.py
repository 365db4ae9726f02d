"""The two audits, and which of them the columns' roles ask for.

A scored table goes in, and its systems, metrics and findings come out as lazy properties.
`GoldAudit` sets scores or labels against gold, and `ReferenceAudit` sets generated texts against a
reference or a source. Read `base.py` first, which has what they share.
"""

from semsim.workflows.evaluation.audit.base import Audit
from semsim.workflows.evaluation.audit.gold import GoldAudit
from semsim.workflows.evaluation.audit.reference import ReferenceAudit
from semsim.workflows.tables import Roles


def audit_class(roles: Roles) -> type[Audit]:
    return GoldAudit if roles.gold else ReferenceAudit
