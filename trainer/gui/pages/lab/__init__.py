"""The Lab page: odds, outcome tables and One-Card Stud."""
