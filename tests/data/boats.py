"""Twelve boats, from which the tests of the table reader make their tables."""

import io

import numpy as np
import openpyxl

POINTS = np.random.default_rng(1).uniform(1, 9, (12, 2)).round(2).tolist()
CODES = [k // 4 for k in range(12)]
NAMES = [("punt", "skiff", "yawl")[code] for code in CODES]
DIGITS = list(map(str, CODES))


def table(template, *head, **more):
    """The lines of `head`, and a line for each boat. Each of `more` is a list of values to cycle through."""
    rows = [
        template.format(
            x=x,
            y=y,
            name=NAMES[k],
            code=CODES[k],
            k=k,
            id=5021377 + 911 * k + k * k % 7,
            hull=("oak", "red pine")[k % 2],
            tabs="\t" * (1 + k % 3),
            **{field: values[k % len(values)] for field, values in more.items()},
        )
        for k, (x, y) in enumerate(POINTS)
    ]
    return "\n".join([*head, *rows, ""]).encode()


def workbook(change):
    """The boats as an xlsx file, after `change(book, sheet)`."""
    book = openpyxl.Workbook()
    book.active.append(("beam", "draught", "boat"))
    for point, name in zip(POINTS, NAMES, strict=True):
        book.active.append((*point, name))
    change(book, book.active)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def labels_of(dataset):
    return [dataset.class_names[k] for k in dataset.labels]
