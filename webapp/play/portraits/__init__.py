"""R7: portraits, from the photo that someone chooses to the seats that may see them."""
