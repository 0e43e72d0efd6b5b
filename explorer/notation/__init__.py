"""Numbers and formulas as text: how they are shown, and how they are read when a person types them.

`numbers.py` formats every number, and `typed.py` reads every number field. `expressions.py` reads an answer
that may be arithmetic, with the help of the three `answer_*.py` modules.
"""
