"""The model's attention heads, and the few that have been given a name."""

from typing import NamedTuple

from explorer.messages import Message

LAYERS = 30
HEADS_IN_A_LAYER = 9
HEAD_COUNT = LAYERS * HEADS_IN_A_LAYER


def head_number(layer: int, head: int) -> int:
    """A head's place among all the heads, which are counted layer by layer from 0."""
    return layer * HEADS_IN_A_LAYER + head


class NamedHead(NamedTuple):
    """What a head was seen to do: in a few words for a menu, and in a sentence."""

    name: Message
    seen: Message


COPYING_HEAD = head_number(17, 4)
NAMED_HEADS = {
    head_number(15, 7): NamedHead(
        Message("finds the noun"), Message("This head was seen to find the noun of “he” or “she”.")
    ),
    COPYING_HEAD: NamedHead(
        Message("copies"), Message("When a phrase repeats, this head reads how it went on.")
    ),
    head_number(16, 0): NamedHead(
        Message("previous token"), Message("This head was seen to read the previous token.")
    ),
    head_number(18, 8): NamedHead(
        Message("first token"), Message("This head was seen to read the first token, as many do.")
    ),
}


def head_label(number: int) -> Message:
    """A head's layer and its place in that layer, and then its name if it has one."""
    layer, head = divmod(number, HEADS_IN_A_LAYER)
    if number in NAMED_HEADS:
        name = NAMED_HEADS[number].name
        return Message("Layer {layer}, head {head}: {name}", layer=layer, head=head, name=name)
    return Message("Layer {layer}, head {head}", layer=layer, head=head)


def head_remark(number: int) -> Message:
    """What a head was seen to do, with a warning that few heads are so simple."""
    caution = Message("Most of the {count} heads have no simple meaning.", count=HEAD_COUNT)
    seen = Message("This head has no name.")
    if number in NAMED_HEADS:
        seen = NAMED_HEADS[number].seen
    return Message("{seen}\n{caution}", seen=seen, caution=caution)
