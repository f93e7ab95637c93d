"""What the studio hands to the typesetter, and how the result meets the photograph."""
