"""What all the calls of a run share: the spend cap, and the pause after a rate limit."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from memharm.errors import Failure, Halt


class CapReached(Halt):
    @classmethod
    def of(cls, cap: float) -> "CapReached":
        return cls(
            f"The spend cap of ${cap:g} is reached. "
            "Run the same command with a higher --max-cost to go on."
        )


class Budget:
    def __init__(
        self,
        cap: float | None = None,
        spent: float = 0.0,
        save: Callable[[float], None] | None = None,
    ) -> None:
        """`save` gets `committed` before each call is sent, so a killed run forgets no call."""
        self.cap = cap
        self.spent = spent
        self.paused_until = 0.0
        self.in_flight = 0
        self.dearest = 0.0
        self.claimed_elsewhere = 0.0
        """What the calls in flight in the run's other processes may cost."""
        self._save = save
        self._saved = spent
        self._sent: list[float] = []

    @property
    def committed(self) -> float:
        """What is spent, with what the calls that are still unanswered may cost."""
        return self.spent + self.claimed_elsewhere + sum(self._sent)

    def checkpoint(self) -> None:
        """Save the total if it has risen. A killed run may so count a little too much."""
        if self._save and self.committed > self._saved:
            self._saved = self.committed
            self._save(self._saved)

    @contextmanager
    def sending(self, estimate: float) -> Iterator[None]:
        """Count a call from before it is sent. One that we stop waiting for is still billed."""
        claim = max(estimate, self.dearest)
        self._sent.append(claim)
        try:
            self.checkpoint()
            yield
        except asyncio.CancelledError:
            self.charge(claim)
            raise
        except Failure as failure:
            if failure.kind == "timeout":
                self.charge(claim)
            raise
        finally:
            self._sent.remove(claim)

    async def sync(self) -> None:
        """Exchange figures with the run's other processes. Alone, there is nothing to do."""

    def is_crowded(self, ahead: int) -> bool:
        """Whether this many calls in flight may use up what is left."""
        if self.cap is None or not ahead:
            return False
        claimed = self.claimed_elsewhere + ahead * self.dearest
        return not self.dearest or self.spent + claimed >= self.cap

    def charge(self, cost: float) -> None:
        self.spent += cost
        self.dearest = max(self.dearest, cost)

    def pause(self, seconds: float) -> float:
        """Hold back every call. Returns how much longer that makes the wait."""
        now = time.time()
        longer = now + seconds - max(now, self.paused_until)
        self.paused_until = max(self.paused_until, now + seconds)
        return longer
