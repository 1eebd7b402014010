"""One component from its instances: what they have in common is JSX, and the rest is props."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import mode
from typing import NamedTuple, cast

from layout.base.names import unique
from layout.tree.nodes import Node
from layout.write.html.elements import Class, Element
from layout.write.nouns import given_name, noun
from layout.write.react import jsx
from layout.write.react.jsx import Child, Code, Tag
from layout.write.react.shapes import ComponentRun, Shapes
from layout.write.react.values import (
    ClassNames,
    Definition,
    Inline,
    Items,
    StringLiteral,
    TsxFile,
    Use,
    Value,
)
from layout.write.repeats import Component, Components

_NATIVE = ("a", "button", "input", "select", "textarea")
_LOOKS = ("className", "variant")
_TAKEN = (*_LOOKS, "children", "href", "name", "type", "value")
_CONTENT = ("src", "placeholder")


class _Prop(NamedTuple):
    type: str
    values: tuple[Value, ...]
    """By instance."""
    origins: Sequence[Node | None]


class Builder:
    def __init__(
        self,
        definition: Definition,
        source: TsxFile,
        shapes: Shapes,
        components: Components,
        component: Component | None = None,
    ) -> None:
        """A page has no `component`."""
        self.definition, self.source, self.shapes = definition, source, shapes
        self._screens = components.screen
        parameters, parts = (component.parameters, component.parts) if component else ([], [])
        self._wanted = {node: each.name for each in parameters for node in each.nodes}
        self._parts = {node: name for name, nodes in parts for node in nodes}
        self._props: dict[str, _Prop] = {}
        self._native: dict[str, _Prop] = {}
        self._looks: dict[str, tuple[tuple[Class | str, ...], ...]] = {}
        """For each part whose classes differ, those that not all instances have."""
        self._named_after: list[Sequence[Element]] = []
        self._table = ""
        self._control: Element | None = None
        """In the first instance, the element that gets the props which are not declared."""

    def page(self, root: Element, title: str) -> None:
        body = self._tag([root])
        body.children.insert(0, Tag("title", children=[title]))
        self._write(f"export default function {self.definition.name}()", body, [])

    def component(self, roots: Sequence[Element]) -> dict[Element, Use]:
        name, self._control = self.definition.name, control_of(roots[0])
        is_native = self._control is not None
        places = [self.shapes.styler.place(root) for root in roots]
        takes_classes = is_native or any(places)
        body = self._tag(roots, more=["className"] * takes_classes)
        default = self._add_variants()
        if takes_classes:
            given = tuple(ClassNames(place) if place else None for place in places)
            props = self._native if is_native else self._props
            props["className"] = _Prop("string", given, [None] * len(roots))
        fields = [
            f"  {prop}{'?' * (None in values or prop == 'className')}: {type_};"
            for prop, (type_, values, _) in self._props.items()
        ]
        types = (
            [f'{self.source.from_react("ComponentProps")}<"{self._control.tag}">']
            if self._control
            else []
        )
        types += ["\n".join(["{", *fields, "}"])] * bool(fields)
        names = [f'variant = "{default}"' if prop == "variant" else prop for prop in self._props]
        names += ["className", "...props"] * is_native
        head = f"export function {name}()"
        if types:
            self.source.blocks.append(f"export type {name}Props = {' & '.join(types)};")
            head = jsx.bracketed(f"export function {name}({{", names, f"}}: {name}Props)", indent=2)
        looks = [f"const look = {self._table}[variant];"] * bool(self._looks)
        self._write(head.replace("...props,\n", "...props\n"), body, looks)
        return {root: self._use(at) for at, root in enumerate(roots)}

    def _write(self, head: str, body: Tag, statements: list[str]) -> None:
        lines = list(jsx.lines(body, 4))
        is_short = len(lines) == 1 and len(lines[0]) + 6 <= jsx.LINE
        returned = (
            [f"  return {lines[0].lstrip()};"] if is_short else ["  return (", *lines, "  );"]
        )
        inside = [*(f"  {each}" for each in statements), *returned]
        self.source.blocks.append("\n".join([f"{head} {{", *inside, "}"]))

    def _use(self, at: int) -> Use:
        props = self._props | self._native
        given = {
            name: each.values[at] for name, each in props.items() if each.values[at] is not None
        }
        origins = {name: node for name, each in props.items() if (node := each.origins[at])}
        return Use(self.definition, given, origins)

    # Elements. Each method takes one element from every instance.

    def _child(self, alike: Sequence[Element]) -> Tag:
        if alike[0] not in self.shapes.uses:
            return self._tag(alike)
        wrapper, call = self.shapes.wrapper(alike[0]), self._call(alike)
        return Tag(wrapper, ['className="contents"'], [call]) if wrapper else call

    def _tag(self, alike: Sequence[Element], *, more: Sequence[str] = ()) -> Tag:
        shapes, tag, nodes = self.shapes, Tag(alike[0].tag), [each.node for each in alike]
        is_native = alike[0] is self._control
        tag.props += self._class_name(
            alike, [shapes.classes(e, is_root=bool(more)) for e in alike], more
        )
        given = list(map(shapes.props, alike))
        for name in dict.fromkeys(name for props in given for name in props):
            values = tuple(props.get(name) for props in given)
            origins = nodes if name in _CONTENT else [None] * len(alike)
            if is_native and name == "type" and None not in values:
                usual = mode(values)
                tag.props.append(jsx.prop(name, self.source.code(usual, name)))
                others = tuple(None if value == usual else value for value in values)
                self._native[name] = _Prop("", others, origins)
            elif (
                is_native
                and name != "aria-label"
                and (len(set(values)) > 1 or name == "href" or origins[0] in self._wanted)
            ):
                self._native[name] = _Prop("", values, origins)
            else:
                tag.props.append(jsx.prop(name, self._bound(alike, name, values, origins)))
        tag.props += ["{...props}"] * is_native
        words = tuple(map(shapes.words, alike))
        if words[0] is not None:
            tag.children += self._words(alike, words)
        for parts in zip(*map(shapes.children, alike), strict=True):
            if isinstance(parts[0], ComponentRun):
                tag.children.append(self._list(alike, cast(Sequence[ComponentRun], parts)))
            else:
                tag.children.append(self._child(cast(Sequence[Element], parts)))
        return tag

    def _words(self, alike: Sequence[Element], words: tuple[Value, ...]) -> list[Child]:
        nodes, first = [each.node for each in alike], words[0]
        if len(set(words)) > 1 or nodes[0] in self._wanted:
            return [Code(self._bound(alike, "", words, nodes))]
        return self.source.words(first.words) if isinstance(first, Inline) else [str(first)]

    def _call(self, alike: Sequence[Element]) -> Tag:
        uses = [self.shapes.uses[each] for each in alike]
        tag = Tag(self.source.component(uses[0].of))
        for name in dict.fromkeys(name for use in uses for name in use.arguments):
            values = tuple(use.arguments.get(name) for use in uses)
            if name == "className":
                classes = [each.names if isinstance(each, ClassNames) else () for each in values]
                tag.props += self._class_name(alike, classes, ())
                continue
            origins = [use.origins.get(name) for use in uses]
            code = self._bound(alike, name, values, origins, uses[0].of)
            if name != "children":
                tag.props.append(jsx.prop(name, code))
            elif isinstance(values[0], str) and code.startswith('"'):
                tag.children.append(values[0])
            else:
                tag.children.append(Code(code))
        return tag

    def _list(self, parents: Sequence[Element], runs: Sequence[ComponentRun]) -> Code:
        first, uses = runs[0], [[self.shapes.uses[item] for item in run.items] for run in runs]
        call, every = Tag(self.source.component(first.of)), [u for each in uses for u in each]
        shared = {n: v for n in _LOOKS if len(v := {u.arguments.get(n) for u in every}) == 1}
        for name, (value,) in shared.items():
            call.props += [jsx.prop(name, self.source.code(value, name))] if value else []
        data = tuple(
            Items(first.of, tuple(_without(use.arguments, shared) for use in each)) for each in uses
        )
        is_empty = not any(arguments for items in data for arguments in items.each)
        call.props += ["{...item}"] * (not is_empty)
        if is_empty and len(set(data)) == 1:
            items = f"Array.from({{ length: {len(first.items)} }}, "
        else:
            origins = [each.node for each in parents]
            items = self._bound(parents, "items", data, origins) + ".map("
        telling = (n for n in first.of.content if all(_tells_apart(n, each) for each in uses))
        unique_prop = next(telling, None)
        body = Tag(first.wrapper, ['className="contents"'], [call]) if first.wrapper else call
        if first.divider:
            divider = Code("index > 0 && ", self._tag([first.divider] * len(runs)))
            body = Tag(self.source.from_react("Fragment"), children=[divider, body])
        body.props.insert(0, f"key={{item.{unique_prop}}}" if unique_prop else "key={index}")
        names = ["_" if is_empty else "item"] + ["index"] * bool(first.divider or not unique_prop)
        return Code(f"{items}({', '.join(names)}) => ", body, ")")

    # Props.

    def _bound(
        self,
        alike: Sequence[Element],
        name: str,
        values: tuple[Value, ...],
        origins: Sequence[Node | None],
        of: Definition | None = None,
    ) -> str:
        """An expression for the values: a constant if they agree, or else a prop."""
        wanted, part = self._wanted.get(origins[0]) if origins[0] else None, self._part(alike[0])
        if len(set(values)) == 1 and not wanted:
            hint = _plural(values[0].of.name) if isinstance(values[0], Items) else part
            return self.source.code(values[0], hint)
        same = (prop for prop, each in self._props.items() if each.values == values)
        if not wanted and (prop := next(same, None)):
            return prop
        plain = wanted or (part if name in ("", "src") else name)
        is_vague = not wanted and name in ("aria-label", "alt", "id", "name", "type", "variant")
        taken = {*self._props, *(_TAKEN if self._control else _LOOKS)}
        stems = [plain] * (not is_vague) + [f"{part} {plain.removeprefix('aria-')}"] * (
            part != plain
        )
        stems = ["label", *stems] if name == "aria-label" and alike[0] is self._control else stems
        prop = self.source.new_name(stems or [plain], taken, is_local=True)
        self._props[prop] = _Prop(self._type(values, name, of), values, origins)
        self.definition.content += (
            [prop] if origins[0] and self._props[prop].type == "string" else []
        )
        return prop

    def _type(self, values: Sequence[Value], name: str, of: Definition | None) -> str:
        given = [value for value in values if value is not None]
        if isinstance(given[0], Items):
            return f"{self.source.props_type(given[0].of)}[]"
        if isinstance(given[0], StringLiteral):
            words = sorted({self.source.code(each, name) for each in given})
            return f'{self.source.props_type(of)}["{name}"]' if of else " | ".join(words)
        if any(isinstance(each, Inline) for each in given):
            return self.source.from_react("ReactNode")
        return {bool: "boolean", int: "number"}.get(type(given[0]), "string")

    def _part(self, element: Element) -> str:
        if element.node is None:
            return element.noun or element.tag
        meanings = self._screens[element.node]
        named = self._parts.get(element.node) or given_name(meanings, element.node)
        return named or noun(meanings, element.node)

    # Looks.

    def _class_name(
        self, alike: Sequence[Element], classes: list[tuple[Class | str, ...]], more: Sequence[str]
    ) -> list[str]:
        common = [name for name in classes[0] if all(name in each for each in classes)]
        rest = tuple(tuple(name for name in each if name not in common) for each in classes)
        if any(rest):
            part = "root" if more else jsx.camel(self._part(alike[0]))
            part = jsx.free([part], self._looks)
            self._looks[part], more = rest, [f"look.{part}", *more]
            self._named_after.append(alike)
        return [jsx.prop("className", self.source.classes(common, *more))] if common or more else []

    def _add_variants(self) -> str:
        """Write a table of the classes that each variant adds. Returns the commonest's name."""
        if not self._looks:
            return ""
        kinds = list(zip(*self._looks.values(), strict=True))
        ranked = [kind for kind, _ in Counter(kinds).most_common()]
        firsts = {kind: at for at, kind in reversed(list(enumerate(kinds)))}
        words = [self._variant_name(firsts[kind]) for kind in ranked]
        names = dict(zip(ranked, (n.replace("_", "-") for n in unique(words)), strict=True))
        rows = []
        for kind in sorted(ranked, key=names.__getitem__):
            parts = zip(self._looks, kind, strict=True)
            fields = [f"{part}: {self.source.classes(classes)}" for part, classes in parts]
            rows.append(jsx.bracketed(f"{jsx.key(names[kind])}: {{", fields, "}", indent=3))
        self._table = self.source.new_name([f"{self.definition.name} variants"])
        self.source.blocks.append(
            jsx.bracketed(f"const {self._table} = {{", rows, "};", indent=jsx.LINE)
        )
        given = tuple(StringLiteral(names[kind]) if kind != ranked[0] else None for kind in kinds)
        self._props["variant"] = _Prop(f"keyof typeof {self._table}", given, [None] * len(kinds))
        return names[ranked[0]]

    def _variant_name(self, at: int) -> str:
        classes = (each.name for alike in self._named_after for each in alike[at].classes)
        return next((name.partition("--")[2] for name in classes if "--" in name), "default")


def control_of(root: Element) -> Element | None:
    """A component that is a control, or the box around one, takes all of that element's props."""
    inside = root.walk() if root.tag == "label" else [root]
    return next((each for each in inside if each.tag in _NATIVE), None)


def _without(
    arguments: Mapping[str, Value], shared: Mapping[str, object]
) -> tuple[tuple[str, Value], ...]:
    return tuple(each for each in arguments.items() if each[0] not in shared)


def _tells_apart(name: str, uses: Sequence[Use]) -> bool:
    values = [use.arguments.get(name) for use in uses]
    return all(isinstance(each, str) for each in values) and len(set(values)) == len(values)


def _plural(name: str) -> str:
    if name[-1].isdigit():
        return f"{name} items"
    return name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")
