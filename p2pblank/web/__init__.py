"""Serves the browser page, and holds its TypeScript. It knows nothing of the rules."""
