"""Fields and toggles as the browser's own controls, in the boxes that were drawn for them."""

from __future__ import annotations

from collections import Counter

from layout.base.names import slug, unique
from layout.tree.nodes import Node
from layout.write.html.elements import Element
from layout.write.html.looks import Looks
from layout.write.meaning import ENTRIES, TOGGLES, Meanings, Role

_AUTOCOMPLETE = {"email": "email", "tel": "tel", "url": "url"}
_PAINT = ("background", "box-shadow", "border-radius")


class Fields:
    def __init__(self, meanings: Meanings, looks: Looks) -> None:
        self.meanings, self.survey, self.looks = meanings, meanings.survey, looks
        self._inputs: dict[Node, Element] = {}
        """By control."""
        self._names: Counter[str] = Counter()

    def convert(self, element: Element, control: Node) -> None:
        """`element` is the control's own, or that of something in it."""
        meaning, node = self.meanings[control], element.node
        if node is not None and node.is_leaf and meaning.role in ENTRIES:
            if node in (control, meaning.words):
                self._make_entry(element, control)
        elif node is control and node.is_leaf and not element.words:
            self._make_toggle(element, control)
        elif node is control:
            element.tag = "label"
            if control not in self._inputs:
                self._add_input(element, control)

    def connect(self, page: Element) -> None:
        """Give fields their labels, and each form a button that sends it."""
        elements = {element.node: element for element in page.walk() if element.node}
        ids = [e.attributes["id"] for e in elements.values() if "id" in e.attributes]
        labelled = {c: label for c in self._inputs if (label := self.meanings[c].label)}
        spare = unique([*ids, *(f"{elements[c].attributes['id']}_input" for c in labelled)])
        for (control, label), name in zip(labelled.items(), spare[len(ids) :], strict=True):
            own, theirs = self._inputs[control].attributes, elements[label].attributes
            theirs["for"] = own.setdefault("id", name)
            if elements[control].tag == "label":  # Its box is one too, so that it takes clicks.
                own["aria-labelledby"] = theirs["id"]
        for form in (each for each in elements.values() if each.tag == "form"):
            inside = list(form.walk())
            last = max((at for at, e in enumerate(inside) if "name" in e.attributes), default=None)
            after = inside[last:] if last is not None else []
            if button := next((e for e in after if e.tag == "button" and not e.opens), None):
                button.attributes["type"] = "submit"

    def _add_input(self, element: Element, control: Node) -> None:
        """To a control that has no single box or text to turn into one."""
        if element.words:
            own, element.words = Element("input"), [" ", *element.words]
            element.words.insert(0, own)
            self._make_toggle(own, control)
            return
        own = Element("input", noun="input", declarations=self.looks.of_cover(control))
        element.children.append(own)
        element.declarations["position"] = "relative"
        is_toggle = self.meanings[control].role in TOGGLES
        (self._make_toggle if is_toggle else self._make_entry)(own, control)

    def _make_entry(self, element: Element, control: Node) -> None:
        meaning = self.meanings[control]
        text = self.survey.text(meaning.words) if meaning.words else ""
        attributes, element.words = {"name": self._name(control)}, []
        if meaning.role is Role.SELECT:
            element.tag, element.words = "select", [Element("option", words=[text])]
        elif meaning.input == "multiline":
            element.tag = "textarea"
        else:
            element.tag = "input"
            # A number field would add arrows, and refuse fractions.
            attributes |= (
                {"inputmode": "decimal"} if meaning.input == "number" else {"type": meaning.input}
            )
            if meaning.input in _AUTOCOMPLETE:
                attributes["autocomplete"] = _AUTOCOMPLETE[meaning.input]
        if text and element.tag != "select":
            attributes["placeholder"] = text
        if element.node:
            element.declarations = self.looks.of_entry(element.node, control, element.tag)
        self._register(element, control, attributes)

    def _make_toggle(self, element: Element, control: Node) -> None:
        meaning, is_radio = self.meanings[control], self.meanings[control].role is Role.RADIO
        attributes = {"type": "radio" if is_radio else "checkbox", "name": self._name(control)}
        if is_radio:
            attributes |= {"name": self._choice(control), "value": attributes["name"]}
        attributes |= {"role": "switch"} if meaning.role is Role.SWITCH else {}
        attributes |= {"checked": ""} if meaning.checked else {}
        element.tag = "input"
        kept = {name: v for name, v in element.declarations.items() if name not in _PAINT}
        element.declarations = kept | self.looks.of_toggle(control)
        self._register(element, control, attributes)

    def _register(self, element: Element, control: Node, attributes: dict[str, str]) -> None:
        kept = {name: value for name, value in element.attributes.items() if name == "id"}
        name = self.meanings[control].name
        element.attributes = kept | attributes | ({"aria-label": name} if name else {})
        self._inputs[control] = element

    def _name(self, control: Node) -> str:
        """Under which a form sends it."""
        meaning, view = self.meanings[control], self.survey.view(control)
        words = meaning.label or (meaning.words if meaning.role in TOGGLES else None)
        name = slug(self.survey.text(words) if words else meaning.name or "", 3)
        name = name or (view.id if view else "field")
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name}_{self._names[name]}"

    def _choice(self, radio: Node) -> str:
        """Radio buttons exclude each other within the least that holds two of them."""
        survey, meanings = self.survey, self.meanings
        for holder in survey.around(radio):
            radios = [each for each in holder.walk() if meanings[each].role is Role.RADIO]
            if len(radios) > 1 and (first := survey.view(radios[0])):
                return f"{first.id}_choice"
        return "choice"
