"""The stateful part: the store, the runner, tuning and capture. The stateless service does not need it."""
