"""The contextual model's links: learned weights, then maximum-weight matching."""
