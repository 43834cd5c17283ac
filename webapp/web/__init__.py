"""The screens, the JSON API and the event stream."""
