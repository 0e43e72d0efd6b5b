"""What happens inside, on this step?"""
