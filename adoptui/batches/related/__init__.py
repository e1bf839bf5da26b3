"""What belongs with the resources of a batch: by their keys, and by their settings."""
