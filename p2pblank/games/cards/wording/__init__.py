"""Reading the plain English of a card. Only what accounts for a whole sentence is read at all."""
