"""One database for runs, traces and captured calls."""
