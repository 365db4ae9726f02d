"""The Models page: each model's card, a glossary of the measures, and training on an upload.

Read `page.py` first. Each tab has a module, and `own_model.py` keeps the model that a visitor has
trained or uploaded.
"""
