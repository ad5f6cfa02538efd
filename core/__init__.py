"""The words that every folder shares: the run, its options, errors and settings."""
