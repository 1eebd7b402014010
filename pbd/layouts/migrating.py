"""From an app's layout files to Compose. They are translated, and nothing is synthesized."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from layout import InputError
from layout.android.files import is_layout
from layout.base.outputs import Confirm, write_outputs
from layout.write.compose.views import SHARED_FILE, Conversion, Converted, own_layouts


def is_migrated(source: Path, to: str | None) -> bool:
    return to == "compose" and is_layout(source)


def layouts_for(path: Path, to: str | None) -> list[Path]:
    """Empty unless it is a folder of layouts that are to become Compose."""
    return own_layouts(path) if to == "compose" and path.is_dir() else []


def file_stems(sources: Sequence[Path], to: str) -> dict[Path, str]:
    return Conversion().names([source for source in sources if is_migrated(source, to)])


def migrate(
    outputs: Mapping[Path, Path], *, force: bool, confirm: Confirm | None
) -> Iterator[Converted | InputError]:
    """A result for each layout. What they share is written first, and counted with the last."""
    (source, output), *others = outputs.items()
    try:
        if others or output.with_name(SHARED_FILE).exists():
            *results, shared = Conversion().together(outputs, output.parent)
        else:
            results, shared = [Conversion().alone(source, output)], Converted({}, [])
        assert isinstance(shared, Converted)
        write_outputs(shared.files, force=force, confirm=confirm)
    except InputError as error:
        yield from (error for _ in outputs)
        return
    for result in results:
        if isinstance(result, Converted):
            try:
                write_outputs(result.files, force=force, confirm=confirm)
            except InputError as error:
                yield error
                continue
            if result is results[-1]:
                yield Converted(result.files | shared.files, result.losses + shared.losses)
                continue
        yield result
