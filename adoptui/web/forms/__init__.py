"""Forms only parse. The services decide what is valid, and their problems are shown on the fields."""
