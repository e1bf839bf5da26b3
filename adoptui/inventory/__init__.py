"""The registered AWS accounts and the resources found in them."""
