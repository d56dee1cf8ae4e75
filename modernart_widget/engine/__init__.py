"""The rules of Modern Art. Standard library only, and no clock."""
