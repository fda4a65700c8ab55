"""All that differs from a laptop. `browser` is the module that client/src/worker/ provides."""
