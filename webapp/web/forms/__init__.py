"""The forms that a screen fetches when they are opened. Each builds an action in the API's vocabulary."""
