"""What is in each resource: its settings, their history, and the other resources that they name."""
