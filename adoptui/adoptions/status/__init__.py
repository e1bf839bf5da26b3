"""Watches the CRs, and turns what they show into the state of their adoptions."""
