"""Error analysis: from a table of outputs to what is going wrong."""
