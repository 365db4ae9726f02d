"""The reader decides what differs and how much. These rules locate it and name it."""
