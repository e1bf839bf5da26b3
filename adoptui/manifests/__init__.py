"""Manifests as people keep them in files: reading them with their positions, and editing them in place."""
