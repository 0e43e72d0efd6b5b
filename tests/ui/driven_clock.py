"""A clock that moves only when a test moves it, so that a busy machine changes no result."""

from shiboken6 import isValid

from explorer.ui.clock import Clock


class DrivenClock(Clock):
    # Looking at the time takes a little of it, so that sliced work really does come in slices.
    GLANCE = 2e-5

    def __init__(self):
        self.seconds, self.started = 0.0, {}

    def now(self):
        self.seconds += self.GLANCE
        return self.seconds

    def timer(self, owner, action, repeating=False):
        return _Timer(self, owner, action, repeating)

    @property
    def waiting(self):
        self.started = {timer: due for timer, due in self.started.items() if isValid(timer.owner)}
        return list(self.started)

    def advance(self, seconds):
        """Each timer that has come due fires once, as it would after a late frame."""
        self.seconds += seconds
        for timer in self.waiting:
            if self.started.get(timer, float("inf")) <= self.seconds and isValid(timer.owner):
                timer.fire()


class _Timer:
    def __init__(self, clock, owner, action, repeating):
        self.clock, self.owner, self.action, self.repeating = clock, owner, action, repeating

    def start(self, milliseconds):
        self.milliseconds = milliseconds
        self.clock.started[self] = self.clock.seconds + milliseconds / 1000 - 1e-9

    def stop(self):
        self.clock.started.pop(self, None)

    def isActive(self):
        return self in self.clock.started

    def fire(self):
        self.stop()
        if self.repeating:
            self.start(self.milliseconds)
        self.action()
