"""Learn: the course, and drills."""
