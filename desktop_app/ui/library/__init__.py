"""The library dock, and importing into it."""
