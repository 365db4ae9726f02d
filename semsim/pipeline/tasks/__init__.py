"""The questions that can be asked of two texts, one class each."""
