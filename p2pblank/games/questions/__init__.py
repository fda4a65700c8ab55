"""1,000 Blank White Questions, as pure rules."""
