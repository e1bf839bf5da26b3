"""The checks that a request passes before it becomes an adoption. Nothing here writes."""
