"""Sheets as PDF: what goes on the page is chosen here, and `templates/print/` lays it out."""
