"""1,000 Blank Cards, as pure rules."""
