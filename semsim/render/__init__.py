"""Results as SVG, TikZ, Plotly charts and HTML."""
