"""What every widget builds on: the document, jobs, the theme and pictures."""
