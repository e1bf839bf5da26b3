"""The least that adoptui must be allowed, in AWS and in a cluster, worked out from the catalog."""
