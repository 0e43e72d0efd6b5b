"""The table reader. A file becomes a data set in three steps:

1. `sources.read_cells` turns any format into `Cells`, which are rows of text.
2. `table.find_table` finds the header, and turns the rows into a `Table` of columns.
3. `reader.read_table` chooses the label and the features, and makes the `Dataset` with its notes.
"""
