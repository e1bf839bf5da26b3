"""What uploaded Terraform states hold, and the blocks with which Terraform lets go of it."""
