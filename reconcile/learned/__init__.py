"""A second reader of prose, for wordings that the rules lack. It reads; the scoring decides what is true."""
