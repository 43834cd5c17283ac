"""Keeping open screens up to date."""
