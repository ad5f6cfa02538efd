"""The brief, the shapes of the replies, and the checks that hold one to the other. Pure."""
