"""Runs an eval: hands examples to an actor, saves each result, and scores the whole."""
