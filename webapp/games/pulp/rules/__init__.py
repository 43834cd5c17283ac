"""Stress & Conditions: the harm rules of The Carrington Event."""
