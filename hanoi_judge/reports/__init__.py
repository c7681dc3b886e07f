"""Results shown as terminal text, JSON, tables or HTML."""
