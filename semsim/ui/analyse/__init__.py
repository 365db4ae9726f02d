"""The Analyse page, one module for each stage and section."""
