"""The table key at work: shuffles, shares, and the cards that they open."""
