"""Turns the CRs that a cluster already has into adoptions, in the mode that they have."""
