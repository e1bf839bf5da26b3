"""What uses what, and how far each resource has come."""
