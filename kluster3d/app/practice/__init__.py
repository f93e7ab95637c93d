"""The aids, the sandbox and the drills."""
