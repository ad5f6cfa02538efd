"""What is wrong with the candidate or with the eval. Each rule is one function, listed in `rules`."""
