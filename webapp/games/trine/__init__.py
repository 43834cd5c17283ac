"""The No-Dice RPG."""
