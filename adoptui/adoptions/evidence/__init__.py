"""The proof of what a handover did to AWS, and the report of it."""
