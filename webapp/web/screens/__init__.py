"""A blueprint for each screen."""
