"""Alembic's folder. A released version never changes."""
