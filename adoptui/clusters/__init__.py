"""The registered Kubernetes clusters and what each has installed."""
