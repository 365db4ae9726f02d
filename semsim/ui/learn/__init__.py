"""The Learn page. The words of the lessons are in lessons.toml."""
