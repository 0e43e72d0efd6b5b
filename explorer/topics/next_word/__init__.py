"""How does a language model choose?"""
