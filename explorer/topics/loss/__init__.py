"""What does a mistake cost, and why?"""
