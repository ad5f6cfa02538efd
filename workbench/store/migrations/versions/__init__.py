"""The store's formats, in order."""
