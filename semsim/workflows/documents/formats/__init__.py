"""A reader for each format. Each gives the paragraphs as a person sees them."""
