"""Standing rules: a saved filter that notifies about new matches, or adopts them."""
