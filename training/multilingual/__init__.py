"""Builds the multilingual model: its encoder, its link network and its score."""
