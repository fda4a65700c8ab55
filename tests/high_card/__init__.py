"""A third game, which the table, the runner and the presenter have never heard of."""
