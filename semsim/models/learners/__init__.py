"""Each turns features into a score, and splits that score over them exactly."""
