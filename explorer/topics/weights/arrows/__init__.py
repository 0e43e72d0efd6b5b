"""The Arrows view: a linear model whose weights can be dragged by hand, or trained."""
