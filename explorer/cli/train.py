"""The train command."""

import argparse
import csv
import json
import math
import sys
from pathlib import Path

from explorer.api.datasets import read_dataset
from explorer.checks import check_whole
from explorer.cli.parser import Parser, number, whole_number
from explorer.data.builtin import NAMES, REAL_SETS, make_dataset, real_features, real_set, refuse_options
from explorer.data.split import TABLE, Recipe, SplitData
from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.limits import MAX_EPOCHS
from explorer.messages import InputError
from explorer.nn.activations import ACTIVATIONS
from explorer.nn.optimisers import OPTIMISERS
from explorer.notation.numbers import show_model_loss, show_percent
from explorer.runs.experiment import Experiment
from explorer.runs.run import Run
from explorer.runs.settings import DEFAULT_EPOCHS, Settings, suggested_settings
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.values import replace


def _layer_sizes(text: str) -> tuple[int, ...]:
    try:
        return tuple(whole_number(size) for size in text.split(",")) if text.strip() else ()
    except argparse.ArgumentTypeError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of layer sizes, such as 16,16") from None


def _columns(text: str) -> str | list[str]:
    return "all" if text == "all" else next(csv.reader([text], skipinitialspace=True), [])


def _train_parser() -> Parser:
    parser = Parser("train", "Train the linear and the hidden-layer model on the same data, with no display.")
    parser.add_argument("data", metavar="DATA", help=f"a table, or one of {', '.join(NAMES)}")
    model = parser.add_argument_group("training (the defaults are those of the window for this data)")
    model.add_argument("--hidden", type=_layer_sizes, metavar="16,16", help="units in each hidden layer")
    model.add_argument("--activation", choices=ACTIVATIONS)
    model.add_argument("--optimizer", choices=OPTIMISERS)
    model.add_argument("--learning-rate", type=number, metavar="R")
    model.add_argument("--batch-size", type=whole_number, metavar="N", help="default: the full batch")
    model.add_argument("--l2", type=number, default=0.0, metavar="L")
    model.add_argument(
        "--epochs", type=whole_number, default=DEFAULT_EPOCHS, metavar="N", help="default: %(default)s"
    )
    model.add_argument("--test-fraction", type=number, default=0.25, metavar="F", help="default: %(default)s")
    model.add_argument("--seed", type=whole_number, default=0, metavar="N")
    toy = parser.add_argument_group("toy data")
    toy.add_argument("--classes", type=whole_number, metavar="K")
    toy.add_argument("--points", type=whole_number, metavar="N")
    toy.add_argument("--noise", type=number, metavar="S")
    table = parser.add_argument_group("tables (a column is a name, or an index from 0)")
    for option in ("--x", "--y", "--label"):
        table.add_argument(option, metavar="COL")
    table.add_argument("--features", type=_columns, metavar="all|COL,COL", help="instead of --x and --y")
    table.add_argument("--sheet", metavar="S")
    table.add_argument("--encoding", metavar="E")
    table.add_argument("--separator", metavar="C", help="a character, or tab, space, comma or semicolon")
    table.add_argument("--keep-case", action="store_true", help="keep labels such as AA, Aa and aa apart")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument(
        "--plot", type=Path, metavar="FIGURE", help="draw both models to a .png, .svg or .pdf file"
    )
    return parser


def train(arguments: list[str]) -> int:
    options = _train_parser().parse_args(arguments)
    check_whole("epochs", options.epochs, 0, MAX_EPOCHS)
    if options.plot:
        from explorer.ui.files.figures import check_figure_path

        check_figure_path(options.plot)
    settings, data = _settings(options), _data(options)
    for note in data.dataset.notes:
        print(note, file=sys.stderr)
    snapshot = _trained(Experiment(data, settings), options.epochs)
    if options.plot:
        from explorer.ui.shell.application import render_file

        render_file(
            Document(Scene(page="boundaries").having(EXPERIMENT, snapshot.experiment)), options.plot, None
        )
    print(json.dumps(_report(snapshot), allow_nan=False) if options.json else _summary(snapshot))
    return 0


def _settings(options: argparse.Namespace) -> Settings:
    usual = suggested_settings(options.data)
    usual = usual.with_optimiser(options.optimizer or usual.optimizer)
    settings = replace(
        usual,
        hidden=usual.hidden if options.hidden is None else options.hidden,
        activation=options.activation or usual.activation,
        learning_rate=usual.learning_rate if options.learning_rate is None else options.learning_rate,
        batch_size=options.batch_size,
        l2=options.l2,
        seed=options.seed,
    )
    settings.check()
    return settings


def _data(options: argparse.Namespace) -> SplitData:
    toy = {"classes": options.classes, "points": options.points, "noise": options.noise}
    table = {name: getattr(options, name) for name in ("label", "sheet", "encoding", "separator")}
    if options.data in NAMES:
        refuse_options(options.data, **table, keep_case=options.keep_case or None)
        dataset = make_dataset(options.data, **toy, seed=options.seed, x=options.x, y=options.y)
        if options.data not in REAL_SETS:
            refuse_options(options.data, features=options.features)
        elif options.features is not None:
            refuse_options("--features", x=options.x, y=options.y)
            dataset = real_set(options.data, real_features(options.data, options.features))
    elif (
        Path(options.data).name == options.data
        and "." not in options.data
        and not Path(options.data).exists()
    ):
        raise InputError(
            "{name} is neither a file nor one of {choices}", name=options.data, choices=", ".join(NAMES)
        )
    else:
        refuse_options(options.data, **toy)
        dataset = read_dataset(
            options.data,
            x=options.x,
            y=options.y,
            **table,
            keep_case=options.keep_case,
            features=options.features,
        )
    name = options.data if options.data in NAMES else TABLE
    return SplitData.split(dataset, Recipe(name, seed=options.seed, test_fraction=options.test_fraction))


def _trained(experiment: Experiment, epochs: int) -> Snapshot:
    from tqdm import tqdm

    run = Run(experiment)
    snapshot = finish(run.reach(experiment))
    with tqdm(total=epochs, unit="epoch", delay=2, leave=False) as progress:
        while snapshot.epoch < epochs:
            snapshot = finish(run.advance(snapshot))
            if snapshot.diverged:
                raise FloatingPointError(
                    f"The {snapshot.diverged} model diverged in epoch {snapshot.epoch + 1}; "
                    "try a lower --learning-rate"
                )
            progress.update()
    return snapshot


def _figures(snapshot: Snapshot) -> dict[str, dict[str, float | None]]:
    assert snapshot.scores is not None
    parts = {"train": snapshot.encoded.train, "test": snapshot.encoded.test}
    return {
        model: {
            f"{part}_{name}": measure(points)
            for part, points in parts.items()
            for name, measure in (("loss", scores.loss), ("accuracy", scores.accuracy))
        }
        for model, scores in snapshot.scores.items()
    }


def _report(snapshot: Snapshot) -> dict[str, object]:
    dataset = snapshot.data.dataset
    return {
        "points": len(snapshot.data),
        "classes": dataset.class_names,
        "skipped_lines": dataset.skipped_lines,
        # JSON has no NaN and no infinity.
        **{
            model: {
                name: value if value is None or math.isfinite(value) else None
                for name, value in figures.items()
            }
            for model, figures in _figures(snapshot).items()
        },
    }


def _summary(snapshot: Snapshot) -> str:
    figures = _figures(snapshot)
    rows = [["", *(name.replace("_", " ") for name in figures["linear"])]]
    for model, values in figures.items():
        rows.append(
            [
                model,
                *(
                    "-" if v is None else (show_model_loss if "loss" in name else show_percent)(v)
                    for name, v in values.items()
                ),
            ]
        )
    heading = f"{len(snapshot.data)} points, {snapshot.data.classes} classes, {snapshot.epoch} epochs"
    return "\n".join(
        [heading, *(row[0].ljust(6) + "".join(cell.rjust(16) for cell in row[1:]) for row in rows)]
    )
