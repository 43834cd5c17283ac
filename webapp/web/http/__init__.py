"""From a request to its seat, and from a reply or a failure to its headers and status."""
