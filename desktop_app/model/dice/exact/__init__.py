"""The exact odds of a parsed expression, as whole-number weights."""
