"""Bring existing AWS resources under Kubernetes controllers without recreating or harming them."""
