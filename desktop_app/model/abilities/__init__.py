"""Reads abilities written as prose."""
