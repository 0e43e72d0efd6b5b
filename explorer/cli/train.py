"""The train command."""

import argparse
import json
import sys
from pathlib import Path

from msgspec.structs import replace

from explorer.checks import check_whole
from explorer.cli.parser import Parser
from explorer.data.builtin import NAMES, make_dataset, refuse_options
from explorer.data.reader import read_dataset
from explorer.limits import MAX_EPOCHS
from explorer.maths.notation import show, show_percent
from explorer.messages import InputError
from explorer.scenes.document import Document
from explorer.scenes.scene import Scene
from explorer.training.activations import ACTIVATIONS
from explorer.training.experiment import Experiment
from explorer.training.learner import finish
from explorer.training.moment import Moment
from explorer.training.optimisers import OPTIMISERS
from explorer.training.run import Run
from explorer.training.sample import TABLE, Recipe, Sample
from explorer.training.settings import DEFAULT_EPOCHS, Settings, suggested_settings


def _layer_sizes(text: str) -> tuple[int, ...]:
    try:
        return tuple(int(size) for size in text.split(",")) if text.strip() else ()
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of layer sizes, such as 16,16") from None


def _train_parser() -> Parser:
    parser = Parser("train", "Train the linear and the hidden-layer model on the same data, with no display.")
    parser.add_argument("data", metavar="DATA", help=f"a table, or one of {', '.join(NAMES)}")
    model = parser.add_argument_group("training (the defaults are those of the window for this data)")
    model.add_argument("--hidden", type=_layer_sizes, metavar="16,16", help="units in each hidden layer")
    model.add_argument("--activation", choices=ACTIVATIONS)
    model.add_argument("--optimizer", choices=OPTIMISERS)
    model.add_argument("--learning-rate", type=float, metavar="R")
    model.add_argument("--batch-size", type=int, metavar="N", help="default: the full batch")
    model.add_argument("--l2", type=float, metavar="L")
    model.add_argument("--epochs", type=int, default=DEFAULT_EPOCHS, metavar="N", help="default: %(default)s")
    model.add_argument("--test-fraction", type=float, default=0.25, metavar="F", help="default: %(default)s")
    model.add_argument("--seed", type=int, default=0, metavar="N")
    toy = parser.add_argument_group("toy data")
    toy.add_argument("--classes", type=int, metavar="K")
    toy.add_argument("--points", type=int, metavar="N")
    toy.add_argument("--noise", type=float, metavar="S")
    table = parser.add_argument_group("tables (a column is a name, or an index from 0)")
    for option in ("--x", "--y", "--label"):
        table.add_argument(option, metavar="COL")
    table.add_argument("--sheet", metavar="S")
    table.add_argument("--encoding", metavar="E")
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
    settings, sample = _settings(options), _sample(options)
    for note in sample.dataset.notes:
        print(note, file=sys.stderr)
    moment = _trained(Experiment(sample, settings), options.epochs)
    if options.plot:
        from explorer.ui.application import render_file

        render_file([Document(Scene(page="boundaries", experiment=moment.experiment))], options.plot, None)
    print(json.dumps(_report(moment)) if options.json else _summary(moment))
    return 0


def _settings(options: argparse.Namespace) -> Settings:
    settings = suggested_settings(options.data)
    if options.optimizer not in (None, settings.optimizer):
        settings = replace(settings, learning_rate=OPTIMISERS[options.optimizer].default_rate)
    names = ("hidden", "activation", "optimizer", "learning_rate", "batch_size", "l2", "seed")
    settings = replace(
        settings, **{name: value for name in names if (value := getattr(options, name)) is not None}
    )
    settings.check()
    return settings


def _sample(options: argparse.Namespace) -> Sample:
    toy = {"classes": options.classes, "points": options.points, "noise": options.noise}
    table = {"label": options.label, "sheet": options.sheet, "encoding": options.encoding}
    if options.data in NAMES:
        refuse_options(options.data, **table, keep_case=options.keep_case or None)
        dataset = make_dataset(options.data, **toy, seed=options.seed, x=options.x, y=options.y)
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
        dataset = read_dataset(options.data, x=options.x, y=options.y, **table, keep_case=options.keep_case)
    name = options.data if options.data in NAMES else TABLE
    return Sample.split(dataset, Recipe(name, seed=options.seed, test_fraction=options.test_fraction))


def _trained(experiment: Experiment, epochs: int) -> Moment:
    from tqdm import tqdm

    run = Run(experiment)
    moment = finish(run.reach(experiment))
    with tqdm(total=epochs, unit="epoch", delay=2, leave=False) as progress:
        while moment.epoch < epochs:
            moment = finish(run.advance(moment))
            if moment.diverged:
                raise FloatingPointError(
                    f"The {moment.diverged} model diverged in epoch {moment.epoch + 1}; "
                    "try a lower --learning-rate"
                )
            progress.update()
    return moment


def _figures(moment: Moment) -> dict[str, dict[str, float | None]]:
    assert moment.scores is not None
    parts = {"train": moment.examples.train, "test": moment.examples.test}
    return {
        model: {
            f"{part}_{name}": measure(points)
            for part, points in parts.items()
            for name, measure in (("loss", scores.loss), ("accuracy", scores.accuracy))
        }
        for model, scores in moment.scores.items()
    }


def _report(moment: Moment) -> dict[str, object]:
    dataset = moment.sample.dataset
    return {
        "points": len(moment.sample),
        "classes": dataset.class_names,
        "skipped_lines": dataset.skipped_lines,
        **_figures(moment),
    }


def _summary(moment: Moment) -> str:
    figures = _figures(moment)
    rows = [["", *(name.replace("_", " ") for name in figures["linear"])]]
    for model, values in figures.items():
        rows.append(
            [
                model,
                *(
                    "-" if v is None else (show if "loss" in name else show_percent)(v)
                    for name, v in values.items()
                ),
            ]
        )
    heading = f"{len(moment.sample)} points, {moment.sample.classes} classes, {moment.epoch} epochs"
    return "\n".join(
        [heading, *(row[0].ljust(6) + "".join(cell.rjust(16) for cell in row[1:]) for row in rows)]
    )
