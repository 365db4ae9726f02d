"""The Compare page: two texts go in, and their score, picture and reasons come out.

Read `page.py` first. It puts the sections in their order, and each other module draws one of them.
"""
