"""The two audits, and which of them a plan asks for."""

from semsim.evaluation.audit.base import Audit
from semsim.evaluation.audit.gold import GoldAudit
from semsim.evaluation.audit.reference import ReferenceAudit
from semsim.evaluation.plan import Plan


def audit_class(plan: Plan) -> type[Audit]:
    return GoldAudit if plan.gold else ReferenceAudit
