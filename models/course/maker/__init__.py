"""Lays the positions of the course's drills: `python -m models.course.maker`."""
