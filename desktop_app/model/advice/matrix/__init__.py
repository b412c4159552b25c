"""Every attacker against every target."""
