"""The append-only record of every change and sign-in."""
