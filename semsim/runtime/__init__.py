"""General utilities: atomic writes, caches, a background thread and the version."""
