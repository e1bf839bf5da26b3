"""One module for each collection of the API."""
