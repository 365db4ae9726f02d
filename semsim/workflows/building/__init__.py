"""Builds the papers' resources from a user's own corpus."""
