"""Reads what a sentence says of a run, and holds it to the scoring. For claims, and for the reconciler."""
