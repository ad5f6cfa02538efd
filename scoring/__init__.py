"""`Run` in, `Scoring` out: metrics, statistics, findings and the gate. Pure."""
