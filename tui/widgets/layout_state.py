"""What the layout screen shows, worked out away from the UI's thread."""

from __future__ import annotations

from dataclasses import dataclass

from layout import Layout
from pbd import LayoutSession
from pbd.layouts.questions import Question
from pbd.layouts.rules import Rule
from pbd.layouts.steps import Changed, Conflict, Fixed, Lost, Suggestion


@dataclass(frozen=True)
class State:
    layout: Layout
    suggestions: list[Suggestion]
    rank: int
    """Which of the suggestions is on show."""
    preview: Layout | None
    conflicts: list[Conflict]
    question: Question | None
    fixes: dict[int, Fixed | Changed]
    rules: list[Rule]
    notes: tuple[str, ...]
    lost: list[Lost]
    steps: int

    @classmethod
    def of(cls, session: LayoutSession, rank: int = 0) -> State:
        suggestions, layout = session.suggestions, session.settled
        rank %= max(1, len(suggestions))
        preview = session.preview(suggestions[rank]) if suggestions else None
        _ = layout.problems  # Cached, and slow on a large screen.
        question = session.question()
        return cls(
            layout,
            suggestions,
            rank,
            preview,
            session.conflicts,
            question,
            session.fixes,
            session.rules,
            session.notes,
            session.lost,
            len(session.steps),
        )

    @property
    def suggestion(self) -> Suggestion | None:
        return self.suggestions[self.rank] if self.suggestions else None
