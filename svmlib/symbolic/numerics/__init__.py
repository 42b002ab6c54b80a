"""The part of the symbolic layer that needs NumPy. Nothing outside imports it until it is used."""
