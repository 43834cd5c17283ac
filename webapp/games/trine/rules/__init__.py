"""Attributes: the damage rules of the No-Dice RPG and its damage-type extension."""
