"""What the languages have in common. A new one subclasses `language.UniversalLanguage`."""
