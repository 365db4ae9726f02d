"""Pictures of a comparison, as SVG and as Plotly charts."""
