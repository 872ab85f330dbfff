"""The deal and draw, grading, statistics, leaks and drills. Nothing here needs a window."""
