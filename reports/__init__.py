"""Results as Markdown, CSV, JUnit and HTML."""
