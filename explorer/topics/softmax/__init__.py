"""How do scores become probabilities?"""
