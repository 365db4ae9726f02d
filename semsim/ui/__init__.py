"""The Streamlit app. Nothing else in the package imports Streamlit."""
