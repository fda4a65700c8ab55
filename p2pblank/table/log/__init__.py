"""The signed entries of a table: what they can say, and which of them are let in."""
