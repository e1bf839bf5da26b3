"""What the commands share, and those that run without Django's settings."""
