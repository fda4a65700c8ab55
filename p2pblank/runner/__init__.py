"""A table in the real world: its thread, network, disk and library, and games of past nights."""
