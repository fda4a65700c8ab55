"""What this device signs by itself. The rest of a table only reads, and holds no secret."""
