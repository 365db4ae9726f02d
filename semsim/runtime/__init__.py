"""What any program needs: safe files, caches, a background thread, the version."""
