"""What changed from A to B, read off the learned links and the dependency graphs."""
