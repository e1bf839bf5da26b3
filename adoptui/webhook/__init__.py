"""The admission webhook. It needs no database, and has no side effects."""
