"""Training a library on disk. Its old model stays until the new one is whole."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from os import PathLike

from layout.base.errors import InputError
from layout.design import Design
from layout.modules import stored
from layout.modules.library import Library, view_id
from layout.modules.recogniser import Recogniser
from layout.modules.trees import check_learner

_TELL_APART = "If their texts tell them apart, say how with `pbd modules pattern`."


def train(folder: str | PathLike[str], learner: str | None = None) -> Recogniser:
    """A `learner` that is named becomes the library's own."""
    with Library.editing(folder) as library:
        if learner is not None:
            check_learner(learner)
            library.contents.learner = learner
        recogniser = Recogniser.trained(library)
    stored.save(recogniser, folder)
    return recogniser


def feedback(
    folder: str | PathLike[str], design: Design, views: Sequence[str], module: str | None = None
) -> Recogniser:
    """Say that these views are no module, or that they are `module`, and train again."""
    with Library.editing(folder) as library:
        library.check_filled()
        for view in views:
            if module is None:
                library.reject(design, view)
            else:
                library.add(module, design, view)
        if not library.modules:
            raise InputError("that is the library's only example. Use `pbd modules remove`.")
        recogniser = Recogniser.trained(library)
        rejected = {view_id(design, view) for view in views if module is None}
        for match in recogniser.find(design):
            if match.view in rejected:
                raise InputError(
                    f"{match.view!r} looks just like an example of {match.module!r}, so nothing "
                    f"was changed. {_TELL_APART}"
                )
    stored.save(recogniser, folder)
    return recogniser


def doubts(recogniser: Recogniser) -> Iterator[str]:
    """The modules that training could not tell apart."""
    seen: dict[bytes, str] = {}
    for module, profile in recogniser.profiles.items():
        twins = {seen.setdefault(example.tobytes(), module) for example in profile.examples}
        for twin in sorted(twins - {module}):
            yield f"An example of {module!r} looks just like one of {twin!r}. {_TELL_APART}"
