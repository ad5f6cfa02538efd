"""Graders, and the analysis of their results."""
