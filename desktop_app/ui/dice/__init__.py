"""The Dice view: its rolls, and a page for each thing to do with them."""
