"""A scored run as Markdown or CSV."""
