"""A migration as a whole: the board of each stack, and progress over time."""
