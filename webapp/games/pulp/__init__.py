"""The Carrington Event."""
