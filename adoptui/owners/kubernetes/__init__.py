"""Owners in a cluster: other people's CRs, and controllers that create AWS resources."""
