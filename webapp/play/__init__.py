"""The one way in for every change, and the one filter on what comes out."""
