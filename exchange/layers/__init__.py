"""Other tools' annotations as they are found, and their mapping to and from our scheme."""
