"""Makes cards or questions of the records that any reader yields."""
