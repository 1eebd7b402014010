"""The project's own JSON format."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from layout.design import Design
from layout.errors import InputError


def read(data: bytes, density: float | None) -> Design:
    design = Design.from_dict(parse_json(data))
    return design if density is None else replace(design, density=density)


def parse_json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        advice = "It seems cut off; export it again." if cut_off else "Correct it there."
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"it is not valid JSON at {where} ({error.msg}). {advice}") from None
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise InputError(
            "its JSON nests too deeply or has a vast number. Export it again."
        ) from None
