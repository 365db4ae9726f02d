"""Shows results as SVG, TikZ, Plotly charts, HTML and DOCX. It decides nothing about the texts.

For one pair, `scene.py` collects what is to be shown, and is the file to read first. `prose.py`
makes the reading view of it. For the picture, `nodes.py` makes a graph of its words, `band.py`
places that as a `Drawing`, and `shapes.py` paints its boxes, arcs and links as SVG (`tikz.py` as
LaTeX). `grid.py` places the same graph as a grid, and `statuses.py` tells given links apart.
`report.py` shows an audit. `redline_view.py` shows two versions of a document side by side, and
`tracked_changes` as a Word file.

Lengths are in pixels. They are choices of design, and none is fitted.
"""
