"""Merits: the harm rules of Witchgates."""
