"""The history: `database.open_store` opens it, and the other modules' functions take the store."""
