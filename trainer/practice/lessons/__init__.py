"""Teaching a chart: which lines the player knows, and the lessons for the rest."""
