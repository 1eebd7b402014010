"""A library on disk: a folder with what the team has shown, and copies of the designs it is in."""

from __future__ import annotations

import difflib
import hashlib
import json
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Annotated, Self

import filelock
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError

from layout.base.errors import InputError, blaming, first_fault
from layout.base.files import MAX_BYTES, parse_json, read_bytes, write_files
from layout.base.names import slug
from layout.base.versions import check_format
from layout.design import Design
from layout.design.scene import Scene
from layout.modules.patterns import Patterns
from layout.modules.trees import check_learner
from layout.modules.variation import Variation

FORMAT, VERSION = "pbd-modules", 1
INDEX, DESIGNS, MODEL = "library.json", "designs", "model.npz"
MAX_MODULES = 200
NONE = "none"
"""The label of what is no module."""

_LONGEST_NAME = 80
_PATIENCE = 60
"""Seconds to wait for another command."""


def _checked(typed: str) -> str:
    """The name of a module or a pattern, in one spelling for what looks the same."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    # Letters, the marks that many scripts put on them, and numbers.
    plain = all(unicodedata.category(c)[0] in "LMN" or c in " ._-" for c in name)
    if not (plain and name[:1].isalnum() and len(name) <= _LONGEST_NAME):
        raise InputError(
            f"{name!r} cannot be used as a name. Use up to {_LONGEST_NAME} letters, digits, "
            "spaces, dots and dashes, starting with a letter or digit."
        )
    return name


class ExampleView(BaseModel):
    """A view of one of the library's designs."""

    model_config = ConfigDict(extra="forbid")

    design: Annotated[str, StringConstraints(pattern=r"^[\w-]+$")]
    view: str

    @property
    def place(self) -> tuple[str, str]:
        return self.design, self.view


class Example(ExampleView):
    module: Annotated[str, AfterValidator(_checked)]
    vary: dict[str, Variation] = {}
    """By the id of the view, or of one inside it."""


class Contents(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: str = FORMAT
    version: int = VERSION
    learner: str = "forest"
    patterns: dict[str, str] = {}
    examples: list[Example] = []
    rejected: list[ExampleView] = []


class Library:
    """Change one inside `Library.editing`, which saves it in one step, or not at all."""

    def __init__(self, folder: Path, contents: Contents) -> None:
        self.folder, self.contents = folder, contents
        self._designs: dict[str, Design] = {}
        self._unsaved: dict[str, bytes] = {}

    @classmethod
    def open(cls, folder: str | PathLike[str], *, create: bool = False) -> Self:
        path = Path(folder, INDEX)
        if Path(folder).exists() and not Path(folder).is_dir():
            raise InputError(f"{folder}: it is a file, and a library is a folder. Name another.")
        if path.exists():
            with blaming(path):
                return cls(Path(folder), _parsed(read_bytes(path)))
        if not create:
            raise _empty(Path(folder))
        return cls(Path(folder), Contents())

    @classmethod
    @contextmanager
    def editing(cls, folder: str | PathLike[str], *, create: bool = False) -> Iterator[Self]:
        cls.open(folder, create=create)
        with _locked(Path(folder)):
            library = cls.open(folder, create=create)
            digest, used = library.digest, library._designs_used()
            yield library
            if library.digest != digest:
                library._save(used)

    @property
    def modules(self) -> dict[str, list[Example]]:
        found: dict[str, list[Example]] = {}
        for example in self.contents.examples:
            found.setdefault(example.module, []).append(example)
        return found

    @property
    def digest(self) -> str:
        """It changes with all that training depends on."""
        return hashlib.sha256(self.contents.model_dump_json().encode()).hexdigest()

    def check_filled(self) -> None:
        if not self.contents.examples:
            raise _empty(self.folder)

    def design(self, name: str) -> Design:
        if name not in self._designs:
            with blaming(path := self._file(name)):
                self._designs[name] = Design.from_dict(parse_json(read_bytes(path)))
        return self._designs[name]

    def name_of(self, design: Design) -> str:
        """What the library calls a design, whether or not it has it."""
        data = json.dumps(design.to_dict()).encode()
        if len(data) > MAX_BYTES:
            raise InputError(f"with its pictures it is over {MAX_BYTES >> 20} MB. Use fewer.")
        name = hashlib.sha256(data).hexdigest()[:16]
        self._designs[name], self._unsaved[name] = design, data
        return name

    def add(
        self, module: str, design: Design, view: str, vary: Mapping[str, Variation] | None = None
    ) -> None:
        """Show an example. Shown again, it keeps the settings of the elements not in `vary`."""
        module = self.module_name(module)
        shown = self._shown(design, view)
        earlier = next((e.vary for e in self.contents.examples if e.place == shown.place), {})
        stated = {view_id(design, element): how for element, how in (vary or {}).items()}
        root = design.index[shown.view]
        inside = {root, *Scene(design).descendants(root)}
        if stray := next((each for each in stated if design.index[each] not in inside), None):
            raise InputError(f"{stray!r} is not in {shown.view!r}. Name a view that is.")
        settings = {element: how for element, how in (earlier | stated).items() if how.spelt()}
        self._forget(shown)
        self.contents.examples.append(Example(module=module, vary=settings, **dict(shown)))

    def reject(self, design: Design, view: str) -> None:
        """Show a view that is none of the modules."""
        shown = self._shown(design, view)
        self._forget(shown)
        self.contents.rejected.append(shown)

    def forget(self, design: Design, view: str) -> None:
        """Take back what was said about a view."""
        self._forget(self._shown(design, view))

    def remove(self, module: str) -> None:
        if (module := self._as_first_spelt(_checked(module))) not in self.modules:
            raise _unknown("module", module, self.modules)
        self.contents.examples = [e for e in self.contents.examples if e.module != module]

    def set_pattern(self, name: str, expression: str | None) -> None:
        """Without an expression, the pattern is removed."""
        if expression is None:
            if self.contents.patterns.pop(name, None) is None:
                raise _unknown("pattern", name, self.contents.patterns)
        else:
            wanted = self.contents.patterns | {_checked(name): expression}
            self.contents.patterns = Patterns(wanted).expressions

    def module_name(self, name: str) -> str:
        """A module's name as it was first spelt."""
        name = self._as_first_spelt(_checked(name))
        if name.casefold() == NONE:
            raise InputError(f"{name!r} stands for what is no module. Use `pbd modules feedback`.")
        if name not in self.modules and len(self.modules) >= MAX_MODULES:
            raise InputError(f"a library holds at most {MAX_MODULES} modules. Start another.")
        return name

    def _as_first_spelt(self, name: str) -> str:
        return next((each for each in self.modules if each.casefold() == name.casefold()), name)

    def _shown(self, design: Design, view: str) -> ExampleView:
        view = view_id(design, view)
        left, top, right, bottom = design.view(view).box
        if left == right or top == bottom:
            raise InputError(f"{view!r} has no size, so nothing can be learned. Pick another view.")
        return ExampleView(design=self.name_of(design), view=view)

    def _forget(self, shown: ExampleView) -> None:
        self.contents.examples = [e for e in self.contents.examples if e.place != shown.place]
        self.contents.rejected = [r for r in self.contents.rejected if r.place != shown.place]

    def _file(self, design: str) -> Path:
        return self.folder / DESIGNS / f"{design}.json"

    def _designs_used(self) -> set[str]:
        return {each.design for each in (*self.contents.examples, *self.contents.rejected)}

    def _save(self, used_before: set[str]) -> None:
        used = self._designs_used()
        files = {self._file(name): data for name, data in self._unsaved.items() if name in used}
        index = {"format": FORMAT, "version": VERSION}
        index |= self.contents.model_dump(mode="json", exclude_defaults=True)
        text = json.dumps(index, indent=2, ensure_ascii=False) + "\n"
        # The index goes last, so that it never names a design that is not there.
        write_files(files | {self.folder / INDEX: text.encode()})
        for name in used_before - used:
            self._file(name).unlink(missing_ok=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Commands that run at the same time take turns, so that neither's change is lost."""
    lock = filelock.FileLock(folder / ".lock", timeout=_PATIENCE)
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise InputError("another pbd is changing it. Let that one finish.") from None
    try:
        yield
    finally:
        lock.release()


def _parsed(data: bytes) -> Contents:
    stated = parse_json(data)
    check_format(
        stated, FORMAT, VERSION, "it is not a module library's index. Name another folder."
    )
    try:
        contents = Contents.model_validate(stated)
    except ValidationError as error:
        raise InputError(f"{first_fault(error).rstrip('.')}. Correct it there.") from None
    check_learner(contents.learner)
    return contents


def view_id(design: Design, typed: str) -> str:
    """Readers turn a name such as `product-card` into the id `product_card`. Either will do."""
    spelt = slug(typed, max_words=4)
    return design.view(spelt if typed not in design.index and spelt in design.index else typed).id


def _empty(folder: Path) -> InputError:
    state = "the library is empty" if folder.is_dir() else "there is no such library"
    return InputError(
        f"{folder}: {state}. Show a module with `pbd modules add {folder} NAME DESIGN --view ID`."
    )


def _unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    near = difflib.get_close_matches(name, list(known), n=1)
    hint = f"Did you mean {near[0]!r}?" if near else "`pbd modules show` lists them."
    return InputError(f"the library has no {what} {name!r}. {hint}")
