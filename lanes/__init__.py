"""The verdict and judge lanes: pick rows, prompt, ask, repair."""
