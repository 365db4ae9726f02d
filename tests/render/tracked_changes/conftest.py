from tests.workflows.documents.conftest import converted

__all__ = ["converted"]
