"""What the course claims about runs and programs in its last chapters."""

from explorer.lessons.prose import last_code, parts_of
from explorer.runs.run import Run
from explorer.runs.work import finish
from tests.lessons.reading import titled


def test_the_code_prints_what_the_course_says(capsys):
    first, second = (titled("course", title) for title in ("Softmax in numpy", "A training step in numpy"))
    (task, solution), (loop, update) = (
        [last_code([part]) for part in parts_of(s.text["en"])] for s in (first, second)
    )
    program = task.replace("def softmax(z):\n    return ...\n", solution) + loop.replace("    ...\n", update)
    exec(program, {})
    animals, large, *losses = capsys.readouterr().out.splitlines()
    assert f"# {animals}" in task and f"# {losses[0]}, {losses[1]}, ..." in loop
    assert float(large.strip("[]").split()[0]) == first.script.exercise.given
    assert float(losses[3]) == second.script.exercise.given


def test_the_overfitted_network_does_get_worse_on_new_points():
    experiment = titled("course", "Learning too well").experiment
    history = finish(Run(experiment).reach(experiment)).experiment.history.values
    (*_, train_loss, test_loss), accuracy = history[:, :5].T, history[:, -1]
    assert train_loss[-1] < 0.05 and accuracy[-1] < accuracy[test_loss.argmin()] - 0.05
