"""Labels for the starter heads, derived from corpora that follow other schemes."""
