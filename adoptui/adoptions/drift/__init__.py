"""Finds, and lets operators settle, what has changed in AWS since an adoption or a promotion."""
