"""What a person would lose: work that a file does not hold, and points that an edit takes away."""

from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.topics.model_logits import own_logits


def work_in(document: Document) -> dict[str, Scene]:
    """The working copies that are worth keeping, by their scenes' ids.

    They are the solutions to exercises, the copies with a person's own points or words, and the scene on
    screen if it has been changed. Turning pages and clicking through a lesson are no work.
    """
    document = document.as_saved()
    work = {scene_id: document.copies[scene_id] for scene_id in document.worked_on}
    if document.is_improvised or not document.scenes:
        work[document.scene.id] = document.scene
    return work


def is_same_work(first: Scene, second: Scene | None) -> bool:
    return first is second or (second is not None and first.chosen_states() == second.chosen_states())


def has_new_work(document: Document, saved: Document) -> bool:
    """Whether some working copy holds work that the saved document has not."""
    kept = saved.copies | {saved.scene.id: saved.scene}
    return not all(is_same_work(scene, kept.get(scene_id)) for scene_id, scene in work_in(document).items())


def has_new_answers(document: Document, saved: Document) -> bool:
    """Whether the student has answered, or has started again, since the document was saved."""
    now = document.progress
    then = saved.progress
    return now.submissions != then.submissions or now.restart.since != then.restart.since


def holds_own_data(document: Document) -> bool:
    """Whether the working copies hold points that a person painted or imported, or their own logits."""
    return any(scene.has_own_data for scene in scenes_with_work(document))


def scenes_with_work(document: Document) -> list[Scene]:
    """The scene on screen, and the other working copies that Save would write."""
    if document.interrupted or document.retry:
        return [document.scene, *scenes_with_work(document.as_saved())]
    return [document.scene, *(document.copies[scene_id] for scene_id in document.worked_on)]


def _lasting_scenes(document: Document) -> list[Scene]:
    """The scene on screen, and all that Save would write.

    A scene that waits behind the one on screen is not always among them, since a file has room for only one.
    """
    saved = document.as_saved()
    return [document.scene, saved.scene, *saved.copies.values(), *document.scenes]


def loses_data(before: Document, after: Document) -> bool:
    """Whether a change takes away points or logits of a person's own."""
    return loses_points(before, after) or loses_logits(before, after)


def loses_points(before: Document, after: Document) -> bool:
    """Whether painted or imported points, of any page's run, are nowhere to be found after a change."""
    own = [experiment for scene in scenes_with_work(before) for experiment in scene.own_experiments()]
    if not own:
        return False
    remaining = [experiment for scene in _lasting_scenes(after) for experiment in scene.changed_experiments()]
    for old in own:
        has_points = len(old.data) or old.strokes
        if has_points and not any(old.lives_on_in(new) for new in remaining):
            return True
    return False


def loses_logits(before: Document, after: Document) -> bool:
    """Whether logits that a person brought are nowhere to be found after a change."""
    own = [logits for scene in scenes_with_work(before) if (logits := own_logits(scene.states))]
    if not own:
        return False
    remaining = [own_logits(scene.states) for scene in _lasting_scenes(after)]
    return not all(logits in remaining for logits in own)
