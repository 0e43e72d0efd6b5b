"""Does it work on my handwriting?"""
