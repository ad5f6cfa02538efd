"""The HTTP API. The only folder that knows Flask."""
