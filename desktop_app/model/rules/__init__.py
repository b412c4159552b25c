"""The vocabulary of rule phrases, and the games that give them meaning."""
