"""The `adoptui` command, and those of its subcommands that need no Django."""
