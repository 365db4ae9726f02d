"""All that runs many pairs through the pipeline. Files go in; scores, audits and redlines come out.

`tables` reads and writes the files, and `batch` scores their rows. On these build `evaluation`,
which audits systems, `alignments`, which scores word links, `documents`, which compares two
versions, and `building`, which makes vectors from a user's corpus. Read `batch/running.py` first.
"""
