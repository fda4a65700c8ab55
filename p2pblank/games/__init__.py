"""The games, each in a folder of its own, and the contract that they keep with a table."""
