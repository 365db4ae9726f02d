"""The two audits, and which of them the columns' roles ask for."""

from semsim.evaluation.audit.base import Audit
from semsim.evaluation.audit.gold import GoldAudit
from semsim.evaluation.audit.reference import ReferenceAudit
from semsim.tables import Roles


def audit_class(roles: Roles) -> type[Audit]:
    return GoldAudit if roles.gold else ReferenceAudit
