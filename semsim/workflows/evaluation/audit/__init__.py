"""The two audits, and which of them the columns' roles ask for."""

from semsim.workflows.evaluation.audit.base import Audit
from semsim.workflows.evaluation.audit.gold import GoldAudit
from semsim.workflows.evaluation.audit.reference import ReferenceAudit
from semsim.workflows.tables import Roles


def audit_class(roles: Roles) -> type[Audit]:
    return GoldAudit if roles.gold else ReferenceAudit
