"""Which column is the label when nobody has said, and when a person is told of the doubt."""

import pytest

from tests.data.boats import POINTS, table

CYCLES = {
    "sank": "001",
    "year": [2007, 2008, 2009],
    "a": "123",
    "b": "2312",
    "c": "31221",
    "remark": ["", "", "", "leaks", "", "old"],
}
# The header, a row, the label, and the other candidates that the note names.
CASES = {
    "text last": ("hull,beam,draught,boat", "{hull},{x},{y},{name}", "boat", "'hull'"),
    "a number last": ("hull,beam,draught,Sank", "{hull},{x},{y},{sank}", "Sank", "'hull'"),
    "an early 0 or 1": (
        "BoatId,Sank,hull,beam,draught,dock",
        "{k},{sank},{hull},{x},{y},{name}",
        "dock",
        "'Sank' or 'hull'",
    ),
    "the only candidate, first": ("kind,beam,draught", "{code},{x},{y}", "kind", ""),
    "a telling name last": ("hull,beam,draught,class", "{hull},{x},{y},{name}", "class", ""),
    "a telling name first": ("class,hull,beam,draught", "{name},{hull},{x},{y}", "class", ""),
    "a telling name, and a last": ("species,beam,draught,year", "{name},{x},{y},{year}", "species", "'year'"),
    "two telling names": ("category,label,beam,draught", "{hull},{name},{x},{y}", "label", "'category'"),
    "names before their code": ("boat,beam,draught,kind", "{name},{x},{y},{code}", "boat", ""),
    "an occasional remark": ("beam,draught,boat,remark", "{x},{y},{name},{remark}", "boat", ""),
    "a name for each row": ("beam,draught,boat,owner", "{x},{y},{name},o{k}", "boat", ""),
    "an id that repeats": ("beam,draught,boat,dock_id", "{x},{y},{name},{a}", "boat", "'dock_id'"),
    "ratings": ("boat,beam,draught,a,b,c", "{name},{x},{y},{a},{b},{c}", "boat", "'c'"),
    "a trailing separator": ("hull,beam,draught,Sank,", "{hull},{x},{y},{sank},", "Sank", "'hull'"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_label_and_its_rivals(read, case):
    header, row, label, rivals = CASES[case]
    dataset = read(table(row, header, **CYCLES))
    expected = [f"x is 'beam', y is 'draught' and the label is '{label}'."]
    if rivals:
        expected.append(f"The label '{label}' is a guess: it could as well be {rivals}.")
    assert list(dataset.notes) == expected
    assert dataset.points.tolist() == POINTS


def test_every_candidate_is_named(read):
    header = ",".join(f"t{k}" for k in range(30))
    dataset = read(table("{hull}," * 30 + "{x},{y},{name}", header + ",beam,draught,boat"))
    assert all(f"'t{k}'" in dataset.notes[1] for k in range(30))


def test_hundreds_of_candidates_are_counted(read):
    dataset = read(table("{x},{y}," + "{hull}," * 300 + "{name}"))
    assert dataset.notes[1].endswith("column 39, column 40 or one of 261 more columns.")


def test_a_label_that_is_given_leaves_no_doubt(read):
    dataset = read(table("{hull},{x},{y},{code}", "hull,beam,draught,Sank"), label="hull")
    assert (dataset.class_names, len(dataset.notes)) == (("oak", "red pine"), 1)


def test_whole_numbers_are_measurements_if_there_are_no_others(read):
    exclusive_or = read("p,q,out\n" + "0,0,0\n0,1,1\n1,0,1\n1,1,0\n" * 3)
    assert exclusive_or.notes == ("x is 'p', y is 'q' and the label is 'out'.",)
    dataset = read(table("{sank},{a},{year},{name}", "Sank,masts,year,boat", **CYCLES))
    assert dataset.axis_names == ("masts", "year")
    assert dataset.notes[1].endswith("could as well be 'Sank'.")


def test_columns_called_x_and_y_are_the_axes(read):
    assert read(table("{name},{a},{b}", "boat,x,y", **CYCLES)).axis_names == ("x", "y")


def test_a_candidate_does_not_become_y_for_want_of_another(read):
    with pytest.raises(ValueError, match="The label 'Sank' is a guess: it could as well be 'hull'"):
        read(table("{hull},{x},{sank}", "hull,beam,Sank", **CYCLES))


def test_a_last_column_with_too_many_classes_is_named(read):
    rows = "".join(f"{k % 2},{k}.5,{k % 7}.25,letter {k % 13}\n" for k in range(52))
    assert read("bold,width,height,letter\n" + rows).notes[1].endswith("could as well be 'letter'.")
