"""What a response holds beside one frame: components, shared styles, variables and other nodes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Any

from layout.base.names import slug
from layout.design.system import Instance
from layout.read.figma.nodes import FigmaNode

Raw = dict[str, Any]

_HOVERED = ("hover", "hovered", "hovering")


class FileAssets:
    def __init__(self, response: Raw, screens: Mapping[str, str]) -> None:
        """`screens` names each frame, by its id, as its output is named."""
        self._response, self._screens = response, screens
        listed = (objects(response.get(key)).values() for key in ("nodes", "related"))
        self._holders = [response, *chain.from_iterable(listed)]

    def style_name(self, style_id: str) -> str | None:
        return _name(self._styles.get(style_id))

    def variable_name(self, variable_id: str) -> str | None:
        return _name(self._variables.get(variable_id))

    def node(self, node_id: str | None) -> Raw | None:
        return self._nodes.get(node_id or "")

    def screen_name(self, node_id: str) -> str | None:
        if node_id in self._screens:
            return self._screens[node_id]
        return slug(_name(self.node(node_id)) or "", max_words=6) or None

    def instance(self, node: FigmaNode) -> Instance | None:
        if not node.component_id:
            return None
        component = self._components.get(node.component_id, {})
        own = _name(component) or node.name
        variant = _variant(own)
        # Without its set, a variant's name is only its properties. Figma names a new instance
        # after the set.
        name = _name(self._sets.get(str(component.get("componentSetId"))))
        properties: dict[str, str | bool] = {}
        for key, each in node.component_properties.items():
            if each.type == "VARIANT":
                variant[key] = str(each.value)
            elif each.type == "INSTANCE_SWAP":
                if swapped := _name(self._components.get(str(each.value))):
                    properties[property_name(key)] = swapped
            elif isinstance(each.value, str | bool):
                properties[property_name(key)] = each.value
        return Instance(
            name=name or (node.name if variant else own),
            variant=tuple(variant.items()),
            properties=tuple(properties.items()),
        )

    def hover_variant(self, node: FigmaNode) -> str | None:
        """The one that its prototype changes to, or else the one that is named as its hover."""
        for action in node.actions("ON_HOVER", "MOUSE_ENTER"):
            if action.navigation == "CHANGE_TO":
                return action.destination_id
        component = self._components.get(node.component_id or "", {})
        own = _variant(_name(component) or "").items()
        for other_id, variant in self._hover_variants.get(str(component.get("componentSetId")), ()):
            changed = variant.items() - own
            if len(changed) == 1 and _is_hover(*changed.pop()):
                return other_id
        return None

    @cached_property
    def _hover_variants(self) -> dict[str, list[tuple[str, dict[str, str]]]]:
        found: dict[str, list[tuple[str, dict[str, str]]]] = {}
        for component_id, component in self._components.items():
            variant, set_id = _variant(_name(component) or ""), component.get("componentSetId")
            if isinstance(set_id, str) and any(_is_hover(*each) for each in variant.items()):
                found.setdefault(set_id, []).append((component_id, variant))
        return found

    def _table(self, key: str) -> dict[str, Raw]:
        return {k: v for holder in self._holders for k, v in objects(holder.get(key)).items()}

    @cached_property
    def _components(self) -> dict[str, Raw]:
        return self._table("components")

    @cached_property
    def _sets(self) -> dict[str, Raw]:
        return self._table("componentSets")

    @cached_property
    def _styles(self) -> dict[str, Raw]:
        return self._table("styles")

    @cached_property
    def _variables(self) -> dict[str, Raw]:
        return self._table("variables")

    @cached_property
    def _nodes(self) -> dict[str, Raw]:
        return {node["id"]: node for node in nodes_in(self._response)}


def nodes_in(response: Raw) -> Iterator[Raw]:
    """Every node, whichever key of the response it is under."""
    waiting = [response]
    while waiting:
        each = waiting.pop()
        if "type" not in each:
            waiting += objects(each).values()
        elif isinstance(each.get("id"), str):
            yield each
        if isinstance(children := each.get("children"), list):
            waiting += (child for child in children if isinstance(child, dict))


def property_name(key: str) -> str:
    """Figma adds an id to make it unique, as in `Label#2:0`."""
    return key.rpartition("#")[0] or key


def _variant(name: str) -> dict[str, str]:
    pairs = (part.partition("=") for part in name.split(","))
    return {key.strip(): value.strip() for key, equals, value in pairs if equals}


def _is_hover(key: str, value: str) -> bool:
    switched_on = key.lower() in _HOVERED and value.lower() in ("true", "yes", "on")
    return switched_on or value.lower() in _HOVERED


def objects(table: Any) -> dict[str, Raw]:
    listed = table.items() if isinstance(table, dict) else ()
    return {key: value for key, value in listed if isinstance(value, dict)}


def _name(entry: Raw | None) -> str | None:
    name = entry and entry.get("name")
    return name if isinstance(name, str) and name.strip() else None
