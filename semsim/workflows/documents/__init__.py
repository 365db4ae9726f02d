"""Two versions of a document: an exact comparison finds the edits, and the reader sorts them."""
