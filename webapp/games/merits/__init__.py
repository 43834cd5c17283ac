"""Witchgates."""
