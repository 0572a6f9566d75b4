"""Question: one vote for each phone on each poll."""

from collections import Counter

from digitpad.phones import refusals
from digitpad.phones.messages import Poll, Votes
from digitpad.phones.protocol import Vote
from digitpad.phones.refusals import Refused


class Ballots:
    def __init__(self) -> None:
        self._votes: dict[str, dict[str, int]] = {}  # by the poll's id and the writer's tag
        self._choice_counts: dict[str, int] = {}

    def cast(self, writer: str, vote: Vote, poll: Poll | None) -> None:
        if poll is None or poll.id != vote.poll or poll.is_closed:
            raise Refused(refusals.VOTING_CLOSED)
        if vote.choice >= len(poll.choices):
            raise Refused(refusals.UNREADABLE)
        self._votes.setdefault(poll.id, {})[writer] = vote.choice
        self._choice_counts[poll.id] = len(poll.choices)

    def as_shown(self, poll: Poll, writer: str) -> dict[str, object]:
        return {
            "id": poll.id,
            "text": poll.text,
            "choices": poll.choices,
            "closed": poll.is_closed,
            "right": poll.right if poll.is_closed else (),
            "vote": self._votes.get(poll.id, {}).get(writer),
        }

    def totals(self, shut_out: frozenset[str]) -> list[Votes]:
        """Only of polls with a vote, so that a restarted server does not report zeros."""
        totals = []
        for poll, votes in self._votes.items():
            counts = Counter(choice for writer, choice in votes.items() if writer not in shut_out)
            totals.append(Votes(poll, tuple(counts[n] for n in range(self._choice_counts[poll]))))
        return totals
