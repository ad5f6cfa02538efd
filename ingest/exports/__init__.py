"""Other tools' exports. Each adapter is one function, listed in `known`."""
