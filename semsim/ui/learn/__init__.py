"""The Learn page: short lessons, each of which works through sentences that a teacher can change.

Read `page.py` first, which names each lesson's demonstration. The lessons' words are in
`lessons.toml`. `versions.py` keeps what a teacher has changed, and `link.py` passes it on.
"""
