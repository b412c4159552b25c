"""The arithmetic. It takes a `Volley` of plain numbers and knows no rule's name.

Chances are only ever added and multiplied, never subtracted, so what can't happen has a chance of exactly 0.
"""
