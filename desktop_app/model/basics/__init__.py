"""What every part of the model uses: errors, text, tables, progress and distributions."""
