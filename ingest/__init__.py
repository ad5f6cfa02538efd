"""Bytes in, `Run` out: formats, column mapping and pairing."""
