"""What can a hidden layer do that a linear model cannot?"""
