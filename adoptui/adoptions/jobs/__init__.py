"""What a worker does with an adoption that is due."""
