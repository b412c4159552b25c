"""The Turn view: the best plan for a turn, followed at the table."""
