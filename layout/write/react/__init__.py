"""React components in TypeScript, with CSS modules or Tailwind. They draw the HTML's own page."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from layout.base.errors import InputError
from layout.base.names import slug
from layout.design import deep_nesting
from layout.design.system import BACK
from layout.model import Layout
from layout.write import pictures
from layout.write.components import grouped
from layout.write.html import PICTURES, STYLES, base, stylesheet
from layout.write.html.classes import Rule
from layout.write.html.elements import Class, Element
from layout.write.html.site import Site
from layout.write.meaning import PRESSED
from layout.write.react import jsx, mapping
from layout.write.react.building import Builder, control_of
from layout.write.react.mapping import ComponentMap, Mapped
from layout.write.react.shapes import Shapes
from layout.write.react.tailwind import Tailwind
from layout.write.react.values import COMPONENTS, HEADER, Definition, StringLiteral, TsxFile, Use
from layout.write.repeats import Component
from layout.write.together import SHARED, Options, Output

_APP = Path(__file__).with_name("app")
_TAKEN = ("Array", "ComponentProps", "Fragment", "ReactNode")


def page_name(stem: str) -> str:
    letters = "".join(word.title() for word in re.findall(r"[^\W_]+", stem))
    is_other_script = letters.isidentifier() and not re.search("[a-z]", slug(stem))
    name = letters if is_other_script else jsx.pascal(stem, "page")
    return "MainPage" if name == "Main" else name  # Some disks take Main.tsx for main.tsx.


def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    """A path with no suffix is the folder."""
    path = path if path.suffix else path / f"{page_name(layout.design.title or '')}.tsx"
    planned, others, _ = together({path: layout}, Options())
    if others:
        raise InputError(f"{others[0]}: {SHARED} Write this page to another folder.")
    return {file: data for file, data in planned.items() if data is not None}


def together(layouts: Mapping[Path, Layout], options: Options) -> Output:
    """Pages in one folder, with their components, styles and pictures.

    A folder that is in no npm project also gets what Vite needs to show them.
    """
    folder, planned = next(iter(layouts)).parent, dict[Path, bytes | None]()
    theirs = mapping.load(options.components) if options.components else ComponentMap()

    def beside(picture: str) -> str:
        file = pictures.for_the_web(picture)
        planned[folder / PICTURES / file.name] = file.data
        return f"{PICTURES}/{file.name}"

    named = {path.stem: layout for path, layout in layouts.items()}
    site = Site(named, beside, _route, lambda component: bool(theirs.entry(component)))
    with deep_nesting():
        project = _Project(site, theirs, uses_tailwind=options.tailwind)
    texts = project.texts()
    if not any((each / "package.json").exists() for each in (folder, *folder.resolve().parents)):
        texts = _app(site, uses_tailwind=options.tailwind) | texts
    written = {folder / name: text.encode(errors="replace") for name, text in texts.items()}
    stale = [path for path in _ours(folder) if path not in written]
    others = [path for path in stale if path.parent == folder and path.suffix == ".tsx"]
    planned |= dict.fromkeys(() if others else stale)
    unused = [name for name in theirs if name not in project.mapped]
    notes = [f"{options.components}: no component here is called {', '.join(unused)}."]
    return Output(dict(written) | planned, others, notes * bool(unused))


def _route(screen: str) -> str:
    return "/" if screen == BACK else "/" + page_name(screen).lower()


def _ours(folder: Path) -> Iterator[Path]:
    patterns = "*.tsx", "*.module.css", "cx.ts", f"{COMPONENTS}/*.tsx", f"{COMPONENTS}/*.module.css"
    for path in sorted(path for pattern in patterns for path in folder.glob(pattern)):
        with path.open("rb") as file:
            if HEADER.encode() in file.readline(80):
                yield path


def _app(site: Site, *, uses_tailwind: bool) -> dict[str, str]:
    first = site.pages[0]
    fields = {
        "LANGUAGE": f'lang="{first.language}"',
        "FIRST_PAGE": jsx.string(f"./{first.name}.tsx"),
    }
    texts = {}
    for name in ("index.html", "main.tsx", "package.json", "tsconfig.json", "vite.config.ts"):
        lines = (_APP / name).read_text().splitlines(keepends=True)
        text = "".join(line for line in lines if uses_tailwind or "tailwindcss" not in line)
        texts[name] = re.sub("|".join(fields), lambda found: fields[found[0]], text)
    return texts


class _Modules:
    def own(self, element: Element) -> tuple[Class, ...]:
        return tuple(each for each in element.classes if not each.places)

    def place(self, element: Element) -> tuple[Class, ...]:
        return tuple(each for each in element.classes if each.places)


class _Project:
    def __init__(self, site: Site, theirs: ComponentMap, *, uses_tailwind: bool) -> None:
        self.site, self._tailwind = site, Tailwind(site) if uses_tailwind else None
        self._shapes = Shapes(site, self._tailwind or _Modules())
        self._elements = {element.node: element for element in site.elements if element.node}
        self._names = list(_TAKEN)
        names = {each: self._new_name(each.name, "part") for each in site.components.all}
        self._sheets = {each.name: f"{COMPONENTS}/{name}" for each, name in names.items()}
        self._sheets |= {f"{page.name} page": page.name for page in site.pages}
        self._rules: dict[str, list[Rule]] = defaultdict(list)
        self._locals: dict[Class, str] = {}
        taken: dict[str, set[str]] = defaultdict(set)
        for rule in site.rules:
            owner = rule.selector.owner
            self._rules[self._sheets[owner]].append(rule)
            self._locals[rule.selector] = jsx.free([jsx.camel(rule.selector.local)], taken[owner])
            taken[owner].add(self._locals[rule.selector])
        self._sources: dict[str, TsxFile] = {}
        self.mapped: set[str] = set()
        for component, name in names.items():
            entry = theirs.entry(component)
            self._define(component, name, theirs[entry] if entry else None)
            if entry:
                self.mapped.add(entry)
                site.needs.add("contents")
        for page in site.pages:
            name = page_name(page.name)
            definition = Definition(jsx.free([name, f"{name}Page"], self._names), page.name)
            builder = Builder(definition, self._source(page.name), self._shapes, site.components)
            builder.page(page.root, page.title)

    def texts(self) -> dict[str, str]:
        """By path in the folder. What only a team's own component would hold is left out."""
        pages, texts = [page.name for page in self.site.pages], {}
        waiting = list(pages)
        while waiting:
            if (module := waiting.pop(0)) == "cx":
                texts["cx.ts"] = f"// {HEADER}\n" + (_APP / "cx.ts").read_text()
            elif f"{module}.tsx" not in texts and module in self._sources:
                source = self._sources[module]
                texts[f"{module}.tsx"] = source.text(*[f"./{STYLES}"] * (module in pages))
                waiting += sorted(source.used)
                texts |= dict(self._css(sheet) for sheet in sorted(source.sheets))
        return texts | {STYLES: _sheet(self._tailwind.sheet() if self._tailwind else self._base())}

    def _css(self, module: str) -> tuple[str, str]:
        rules = stylesheet.rules(self._rules[module], self.site.bands, self._locals.__getitem__)
        up = "../" if "/" in module else "./"
        return f"{module}.module.css", _sheet(rules).replace(
            f"url({PICTURES}/", f"url({up}{PICTURES}/"
        )

    def _base(self) -> Iterator[str]:
        site = self.site
        yield from site.font_faces()
        yield stylesheet.rule(":root", site.variables.values)
        yield from base.rules(site.needs)
        yield from site.body_rule(site.body)

    def _new_name(self, words: str, otherwise: str) -> str:
        self._names.append(jsx.free([jsx.pascal(words, otherwise)], self._names))
        return self._names[-1]

    def _source(self, module: str) -> TsxFile:
        return self._sources.setdefault(
            module, TsxFile(module, self._sheets, self._locals.__getitem__)
        )

    def _define(self, component: Component, name: str, mapped: Mapped | None) -> None:
        """Instances that need different elements, as in a list and out of one, share a file."""
        module, shapes = self._sheets[component.name], self._shapes
        roots = [self._elements[node] for node in component.instances]
        kinds = grouped(roots, lambda root: shapes.shape(root, is_root=True))
        theirs = Definition(name, module, mapped) if mapped else None
        for at, alike in enumerate(kinds):
            tag = alike[0].tag
            suffix = "in list" if tag == "li" else tag * (tag != kinds[0][0].tag)
            definition = Definition(self._new_name(f"{name} {suffix}", "") if at else name, module)
            source = self._source(module)
            uses = Builder(definition, source, shapes, self.site.components, component).component(
                alike
            )
            if theirs:
                uses = {root: self._handed_over(root, use, theirs) for root, use in uses.items()}
            shapes.uses |= uses

    def _handed_over(self, root: Element, use: Use, theirs: Definition) -> Use:
        """A team's component gets the content and the place, and brings its own looks."""
        assert root.node
        assert theirs.mapped
        meanings, given = self.site.components.screen[root.node], Use(theirs, {}, {})
        meaning, view = meanings[root.node], meanings.survey.view(root.node)
        arguments = {name: value for name, value in use.arguments.items() if name != "variant"}
        origins = dict(use.origins)
        if control := control_of(root):
            arguments = self._shapes.props(control) | arguments
        if meaning.role in PRESSED and meaning.words and meaning.words not in origins.values():
            arguments["label"] = self._shapes.words(self._elements[meaning.words])
            origins["label"] = meaning.words
        for name, value in arguments.items():
            is_caption = meaning.role in PRESSED and origins.get(name) is meaning.words is not None
            if (to := theirs.mapped.prop(name)) is not None:
                to = to or ("children" if is_caption else name)
                given.arguments[to] = value
                given.origins.update({to: origins[name]} if name in origins else {})
        for name, word in view.instance.variant if view and view.instance else ():
            if to := theirs.mapped.prop(name):
                is_flag = word.lower() in ("true", "false")
                choice = StringLiteral(slug(word).replace("_", "-") or word)
                given.arguments[to] = word.lower() == "true" if is_flag else choice
        return given


def _sheet(rules: Iterator[str]) -> str:
    return f"/* {HEADER} */\n" + "\n\n".join(rules) + "\n"
