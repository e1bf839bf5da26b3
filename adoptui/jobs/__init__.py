"""Background work. The database is the truth; a Celery message only says that a row is due."""
