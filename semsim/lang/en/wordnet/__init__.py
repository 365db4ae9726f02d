"""WordNet 3.0: its senses, its hierarchy and the words that it ties together."""
