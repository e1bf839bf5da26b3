"""Works out what a batch would do, and stores that. Nothing else is written here."""
