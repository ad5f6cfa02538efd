"""Production calls as eval data."""
