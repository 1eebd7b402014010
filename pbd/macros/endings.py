"""Whether a press in a run ended as it did in the demonstrations, and if not, what happened."""

from __future__ import annotations

import re
from collections.abc import Sequence
from http import HTTPStatus
from typing import Literal, NamedTuple

from pbd.controls.values import as_text
from pbd.macros.context import Context
from pbd.macros.expectations import Expectation, appeared, data_stems, messages, place_of, stems
from pbd.macros.history import History
from pbd.macros.statements import Step
from pbd.surfaces.base import ABANDONED, UNANSWERED, UNSENT, Control, Reply, State

Kind = Literal["rejected", "signed out", "throttled", "unlike"]

_COMPLAINT = re.compile(
    r"\b(errors?|invalid|required|already|duplicate|must|can(no|')t|could ?n[o']t|fail(ed|ure)"
    r"|rejected|refused|denied|declined|unable|not (a )?(valid|allowed|saved|found|accepted))\b",
    re.IGNORECASE,
)
_TROUBLE = re.compile(
    r"server error|internal error|unexpected|unavailable|timed? ?out|went wrong|network",
    re.IGNORECASE,
)
_MAX_QUOTED, _LONGEST_QUOTE = 4, 300


class Ending(NamedTuple):
    kind: Kind
    words: str
    is_void: bool
    """Whether the press is known to have had no effect."""
    may_pass: bool = False
    """Whether the screen may yet become what is expected."""
    retry_after: float | None = None


class Press(NamedTuple):
    """One in a run. Opening the first page is one without a step."""

    step: Step | None
    context: Context
    first_reply: int
    expected: Expectation = Expectation(())


class Judge:
    def __init__(self, history: History) -> None:
        shown = [reply for each in history.finished for reply in each.replies or ()]
        self._usual = {(reply.route, _status(reply)) for reply in shown}
        self._needed = {reply.route for reply in shown if not _is_bad(_status(reply))}
        self._leads_to_sign_in = {reply.route for reply in shown if reply.signs_in is not None}

    def after(
        self, press: Press, state: State, replies: Sequence[Reply] | None, *, matters: bool
    ) -> Ending | None:
        """None if all is well. Unless the press `matters`, the screen is left to later steps."""
        expected = press.expected
        if ending := self._by_replies(press, state, replies or ()):
            return ending
        if not matters:
            return None
        complaints = _complaints(press, expected, state)
        # A desktop lists only some of its controls, so there only a message is missed.
        is_met = expected.is_met(press.context, state) or (replies is None and not expected.main)
        is_sent = not (press.step and press.step.sends) or any(r.sends for r in replies or ())
        if is_met and expected.is_telling and (is_sent or expected.messages):
            # Red may be a mere accent on a page that is otherwise right.
            if worded := [c for c in complaints if _COMPLAINT.search(as_text(c.value))]:
                is_void = not expected.messages and _is_still_there(press, state)
                return Ending("rejected" if is_void else "unlike", _saying(worded), is_void)
            return None
        if ending := self.at_a_stop(press, state, replies):
            return ending
        return None if is_met and is_sent else _unlike(press, state, is_sent=is_sent)

    def at_a_stop(
        self, press: Press, state: State, replies: Sequence[Reply] | None
    ) -> Ending | None:
        """What the screen says of why the next step can't be done."""
        expected = press.expected
        if _asks_to_sign_in(press, expected, state):
            sent = (reply for reply in replies or () if reply.sends and reply.is_own)
            is_void = replies is not None and all(r.is_page and not r.landing for r in sent)
            return Ending("signed out", "the site asks to sign in", is_void)
        if press.step and (complaints := _complaints(press, expected, state)):
            words = _saying(complaints)
            if _TROUBLE.search(words):
                return Ending("unlike", words, is_void=False)
            is_refused = not expected.messages or not expected.is_met(press.context, state)
            return Ending("rejected", words, is_void=True) if is_refused else None
        return None

    def _by_replies(self, press: Press, state: State, replies: Sequence[Reply]) -> Ending | None:
        fault = next(filter(self._is_fault, sorted(replies, key=lambda r: not r.sends)), None)
        if fault is None:
            return None
        others = (r for r in replies if r is not fault and r.sends and r.is_own >= fault.is_own)
        is_alone = all(self._is_fault(r) and _is_turned_away(r) for r in others)
        is_void = is_alone and (not fault.sends or _is_turned_away(fault))
        status, expected = _status(fault), press.expected
        is_asking = status == HTTPStatus.FORBIDDEN and _asks_to_sign_in(press, expected, state)
        if status == HTTPStatus.UNAUTHORIZED or self._is_sent_to_sign_in(fault) or is_asking:
            return Ending("signed out", "the site asks to sign in", is_void)
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            words = "the site asks to slow down (HTTP 429)"
            return Ending("throttled", words, is_void, retry_after=fault.retry_after)
        if status in (UNANSWERED, UNSENT):
            words = "the site could not be reached" if status == UNSENT else "no answer came"
            return Ending("unlike", words, is_void)
        before = press.context.state
        said = _complaints(press, expected, state) or messages(before, state)
        code = f"HTTP {status}"
        if is_void and fault.sends:
            return Ending("rejected", f"{_saying(said)} ({code})" if said else code, is_void)
        words = f"the site answered {code}" + (f": {_quoted(said)}" if said else "")
        return Ending("unlike", words, is_void)

    def _is_sent_to_sign_in(self, reply: Reply) -> bool:
        return reply.signs_in is not None and reply.route not in self._leads_to_sign_in

    def _is_fault(self, reply: Reply) -> bool:
        status = _status(reply)
        is_needed = reply.route in self._needed
        if self._is_sent_to_sign_in(reply) and reply.sends and reply.is_own:
            return True
        if not _is_bad(status) or (reply.route, status) in self._usual:
            return False
        if reply.sends:
            return is_needed or reply.is_own
        is_trouble = status >= HTTPStatus.INTERNAL_SERVER_ERROR or status in (401, 429, UNSENT)
        return reply.is_page or (is_needed and is_trouble)


def _status(reply: Reply) -> int:
    return reply.status if reply.last_status is None else reply.last_status


def _is_bad(status: int) -> bool:
    return status != ABANDONED and not HTTPStatus.OK <= status < HTTPStatus.BAD_REQUEST


def _is_turned_away(reply: Reply) -> bool:
    """After a server's error or a broken line, nobody knows what was saved."""
    is_refused = HTTPStatus.BAD_REQUEST <= reply.status < HTTPStatus.INTERNAL_SERVER_ERROR
    return is_refused or reply.status == UNSENT or reply.signs_in == 1


def _asks_to_sign_in(press: Press, expected: Expectation, state: State) -> bool:
    known = expected.secrets | set(map(place_of, press.context.state.by_type.get("secret", [])))
    return any(place_of(control) not in known for control in state.by_type.get("secret", []))


def _complaints(press: Press, expected: Expectation, state: State) -> list[Control]:
    """The texts that look or sound like one, and that no demonstration met."""
    before, data = press.context.state, data_stems(press.context)
    new = appeared(before, state)
    is_unsent = not new and _is_still_there(press, state)  # It may have complained already.

    def sounds_like_one(control: Control) -> bool:
        found = " ".join(match[0] for match in _COMPLAINT.finditer(as_text(control.value)))
        return bool(stems(found) - data - expected.words)

    texts = state.by_type.get("output", []) if is_unsent and expected.is_telling else new
    alarms = [c for c in texts if c.look == "alarm" and place_of(c) not in expected.alarms]
    alarms = [c for c in alarms if stems(as_text(c.value)) - expected.words]
    is_kept = _is_still_there(press, state)
    prose = messages(before, state) + (new if is_kept and len(new) < 20 else [])
    return alarms or list(filter(sounds_like_one, prose))


def _is_still_there(press: Press, state: State) -> bool:
    """Whether the form still holds what was filled in."""
    changed = press.context.changed
    filled = [c for c in press.context.state if c.name in changed and c.type == "text" and c.value]
    held = {(place_of(control), control.value) for control in state.by_type.get("text", [])}
    return bool(filled) and all((place_of(control), control.value) in held for control in filled)


def _unlike(press: Press, state: State, *, is_sent: bool) -> Ending:
    said = messages(press.context.state, state)
    if said and not _TROUBLE.search(_quoted(said)) and not is_sent:
        return Ending("rejected", _saying(said), is_void=True, may_pass=True)
    if not is_sent:
        return Ending("unlike", "the page sent nothing", is_void=True, may_pass=True)
    wanted = press.expected.main
    words = "it did not end as the demonstrations did" + (
        f", with “{wanted.example}”" if wanted else ""
    )
    return Ending("unlike", f"{words}; {_saying(said)}" if said else words, False, may_pass=True)


def _saying(texts: Sequence[Control]) -> str:
    return f"the site said {_quoted(texts)}"


def _quoted(texts: Sequence[Control]) -> str:
    distinct = list(dict.fromkeys(as_text(control.value).strip() for control in texts))
    # Cut between words, where no secret is halved.
    cut = (
        t if len(t) <= _LONGEST_QUOTE else t[:_LONGEST_QUOTE].rpartition(" ")[0] for t in distinct
    )
    return " ".join(f"“{text}”" for text in list(cut)[:_MAX_QUOTED])
