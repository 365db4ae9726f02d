"""The Models page, one module for each tab."""
