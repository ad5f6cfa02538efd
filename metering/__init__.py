"""Keys, prices, the ledger, and the one way to call a model."""
