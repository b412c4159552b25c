"""The Fight panel: a melee that hits back."""
