"""What a player reads beside a result: its steps, its idle rules and its assumptions."""
