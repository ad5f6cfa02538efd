"""The `evaldesk` command: parse arguments, call, print."""
