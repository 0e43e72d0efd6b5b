"""Which way should the scores move?"""
