"""A form to teach on, and a person to do it."""

from pbd import Macro
from pbd.forms.spec import Spec
from pbd.surfaces.base import PRESS, READ, SET, Action
from pbd.surfaces.form import FormSurface


def node(kind, label, **more):
    return {"type": kind, "label": label, **more}


INVOICE = Spec.model_validate(
    {
        "title": "Invoice",
        "controls": [
            node("text", "Customer"),
            node("text", "Number"),
            node("date", "Due"),
            node("number", "Amount", min=0, max=10_000),
            node(
                "choice", "Post", options=["None", "Standard", "Express", "Courier"], default="None"
            ),
            node("choices", "Copies", options=["Sales", "Legal", "Archive"]),
            node("boolean", "Urgent"),
            node("file", "Attachment"),
            node("secret", "Password"),
            node(
                "list",
                "Lines",
                controls=[
                    node("text", "Product"),
                    node("output", "Stock"),
                    node("boolean", "Reorder"),
                ],
            ),
            node("output", "Receipt"),
            node("action", "Save"),
            node("action", "Preview"),
        ],
    }
)


class Desk:
    """A macro, its form, and a log of all that the form has saved."""

    def __init__(self, lines=(), spec=INVOICE):
        self.saved, self.lines = [], lines
        self.form = FormSurface(spec, {"save": self._save})
        self.macro = Macro("invoice")

    def _save(self, values):
        self.saved.append(values)
        return {"receipt": f"=R{len(self.saved)} for {values['customer']}"}

    def fresh(self):
        self.form.reset()
        if self.lines:
            self.form._update({"lines": list(self.lines)})
        return self.form

    def do(self, *steps):
        """A step is a key to press, `?key` to read, or (key, value). `lines#-1.x` counts rows."""
        for step in steps:
            key, value = (step, None) if isinstance(step, str) else step
            verb = SET if not isinstance(step, str) else READ if key.startswith("?") else PRESS
            if "." in key:
                row, column = key.removeprefix("lines#").split(".")
                key = [c.key for c in self.form.state() if c.kin == f"lines.{column}"][int(row)]
            self.form.perform(Action(verb, key.lstrip("?"), value))

    def show(self, *steps, **inputs):
        with self.macro.record(self.fresh(), inputs):
            self.do(*steps)

    def run(self, **inputs):
        Macro("invoice").run(self.fresh(), inputs)  # Read back from the disk.
        return self.saved[-1]

    def sentences(self):
        return list(self.macro.program.sentences())
