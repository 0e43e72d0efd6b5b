"""The train command, which trains the linear and the hidden-layer model and reports how they do."""

import argparse
import csv
import sys
from pathlib import Path

from explorer.api.datasets import read_dataset
from explorer.checks import check_whole
from explorer.cli.parser import Parser, number, whole_number
from explorer.cli.train_report import report_as_json, report_as_table
from explorer.data.builtin import NAMES, REAL_SETS, make_dataset, real_features, real_set, refuse_options
from explorer.data.dataset import Dataset
from explorer.data.split import TABLE, Recipe, SplitData
from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.limits import MAX_EPOCHS
from explorer.messages import InputError
from explorer.nn.activations import ACTIVATIONS
from explorer.nn.optimisers import OPTIMISERS
from explorer.runs.experiment import Experiment
from explorer.runs.run import Run
from explorer.runs.settings import DEFAULT_EPOCHS, Settings, suggested_settings
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import finish
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.values import replace

# The progress bar appears only once training has taken this long.
_PROGRESS_DELAY_SECONDS = 2


def train(arguments: list[str]) -> int:
    """Trains on the data that the arguments name, and prints the result. Returns the exit status."""
    options = _parser().parse_args(arguments)
    check_whole("epochs", options.epochs, 0, MAX_EPOCHS)
    if options.plot:
        from explorer.ui.files.figures import check_figure_path

        # A bad path is refused now, and not after a long run.
        check_figure_path(options.plot)
    settings = _settings(options)
    data = _split_data(options)
    for note in data.dataset.notes:
        print(note, file=sys.stderr)

    snapshot = _train_for(options.epochs, Experiment(data, settings))
    if options.plot:
        _plot(snapshot, options.plot)
    if options.json:
        print(report_as_json(snapshot))
    else:
        print(report_as_table(snapshot))
    return 0


def _parser() -> Parser:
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


def _layer_sizes(text: str) -> tuple[int, ...]:
    """The type of --hidden: sizes with commas between them, or nothing for no hidden layer."""
    if not text.strip():
        return ()
    try:
        return tuple(whole_number(size) for size in text.split(","))
    except argparse.ArgumentTypeError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of layer sizes, such as 16,16") from None


def _columns(text: str) -> str | list[str]:
    """The type of --features: "all", or a line of CSV, in which a quoted name may hold a comma."""
    if text == "all":
        return text
    return next(csv.reader([text], skipinitialspace=True), [])


def _settings(options: argparse.Namespace) -> Settings:
    """The window's settings for this data, changed as the options say."""
    settings = suggested_settings(options.data)
    settings = settings.with_optimiser(options.optimizer or settings.optimizer)
    if options.hidden is not None:
        settings = replace(settings, hidden=options.hidden)
    if options.activation is not None:
        settings = replace(settings, activation=options.activation)
    if options.learning_rate is not None:
        settings = replace(settings, learning_rate=options.learning_rate)
    settings = replace(settings, batch_size=options.batch_size, l2=options.l2, seed=options.seed)
    settings.check()
    return settings


def _split_data(options: argparse.Namespace) -> SplitData:
    """The data that the options name, split into training and test points."""
    if options.data in NAMES:
        name = options.data
        dataset = _built_in_dataset(options)
    else:
        name = TABLE
        dataset = _dataset_from_file(options)
    return SplitData.split(dataset, Recipe(name, seed=options.seed, test_fraction=options.test_fraction))


def _built_in_dataset(options: argparse.Namespace) -> Dataset:
    """A built-in data set. An option that does not apply to it is refused, rather than ignored."""
    name = options.data
    refuse_options(
        name,
        label=options.label,
        sheet=options.sheet,
        encoding=options.encoding,
        separator=options.separator,
        keep_case=options.keep_case or None,
    )
    dataset = make_dataset(
        name,
        classes=options.classes,
        points=options.points,
        noise=options.noise,
        seed=options.seed,
        x=options.x,
        y=options.y,
    )
    if name not in REAL_SETS:
        refuse_options(name, features=options.features)
    elif options.features is not None:
        refuse_options("--features", x=options.x, y=options.y)
        dataset = real_set(name, real_features(name, options.features))
    return dataset


def _dataset_from_file(options: argparse.Namespace) -> Dataset:
    path = Path(options.data)
    # With no folder and no extension, it is probably a built-in name that was misspelt.
    is_bare_word = path.name == options.data and "." not in options.data
    if is_bare_word and not path.exists():
        raise InputError(
            "{name} is neither a file nor one of {choices}", name=options.data, choices=", ".join(NAMES)
        )
    refuse_options(options.data, classes=options.classes, points=options.points, noise=options.noise)
    return read_dataset(
        options.data,
        x=options.x,
        y=options.y,
        label=options.label,
        sheet=options.sheet,
        encoding=options.encoding,
        separator=options.separator,
        keep_case=options.keep_case,
        features=options.features,
    )


def _train_for(epochs: int, experiment: Experiment) -> Snapshot:
    """Both models after `epochs` epochs. Raises FloatingPointError if either diverges."""
    from tqdm import tqdm

    run = Run(experiment)
    snapshot = finish(run.reach(experiment))
    with tqdm(total=epochs, unit="epoch", delay=_PROGRESS_DELAY_SECONDS, leave=False) as progress:
        while snapshot.epoch < epochs:
            snapshot = finish(run.advance(snapshot))
            if snapshot.diverged:
                raise FloatingPointError(
                    f"The {snapshot.diverged} model diverged in epoch {snapshot.epoch + 1}; "
                    "try a lower --learning-rate"
                )
            progress.update()
    return snapshot


def _plot(snapshot: Snapshot, path: Path) -> None:
    """Draws both models to a file, as the Boundaries page shows them."""
    from explorer.ui.shell.application import render_file

    scene = Scene(page="boundaries").having(EXPERIMENT, snapshot.experiment)
    render_file(Document(scene), path, None)
