"""The profiles as a spreadsheet, with a row for each weapon."""
