"""Tunes a prompt, and tests the winner on rows that tuning never saw."""
