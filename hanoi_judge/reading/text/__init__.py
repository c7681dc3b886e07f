"""Text as pieces, and pieces as tokens."""
