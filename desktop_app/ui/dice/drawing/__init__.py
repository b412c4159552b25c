"""The pictures and table cells that the pages share."""
