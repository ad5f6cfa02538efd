"""The routes of a server with a store. Without --store none of this is imported."""
