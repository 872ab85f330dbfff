"""Charts and text on paper, in a PDF or in a picture."""
