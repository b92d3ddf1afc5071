"""Releases: frozen, leak-free snapshots of a project, with checksums and a data card."""
