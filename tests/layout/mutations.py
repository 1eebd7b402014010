"""Damaging a file in ways that keep most of its structure."""

import copy
import json
import re

ODD_VALUES = [
    *(None, True, 0, -1, 0.4, -0.0, 1e-320, 70_000, 99_999_999, 1e18, -1e300, 1.7e308, 10**400),
    *(
        float("nan"),
        float("inf"),
        "",
        " ",
        "x",
        "12",
        "\ud83d",
        "a\0b\r\n",
        "漢 😀" * 40,
        "{1e999, 0}",
    ),
    *([], {}, [[]], [None], [1e9] * 4, {"x": {}}),
]
ODD_ATTRIBUTES = [
    *("", " ", "x", "0", "-1", "-2", "-7", "0dp", "-9dp", "9999999dp", "1e9dp", "0.001sp", "NaN"),
    *("inf", "1e8", "-1e8", "1e-30", "true", "gone", "match_parent", "wrap_content", "parent"),
    *("@", "?", "@null", "@id/", "@+id/a", "@id/a", "@id/b", "@dimen/gap", "@dimen/no", "@{a.b}"),
    *("@style/Big", "@string/hi", "@layout/screen", "@layout/part", "?attr/gap", "\\u12", "0:0"),
    *("W,1:0", "H,0.0000001", "a,b,a", "[0,0][0,0]", "[9,9][1,1]", "[0,0][9999999999,1]", "²"),
]


def json_mutant(value, random):
    """With a few values replaced, removed, repeated, exchanged or nested in themselves."""
    root = json.loads(json.dumps([value]))
    for _ in range(random.choice([1, 1, 1, 3])):
        places = list(_places(root))
        leaves = [(h, k) for h, k in places if not isinstance(h[k], dict | list)] or places
        holder, key = random.choice(leaves if random.random() < 0.8 else places)
        other, its_key = random.choice(places)
        own, way = holder[key], random.random()
        if way < 0.15 and holder is not root:
            del holder[key]
        elif way < 0.25 and isinstance(holder, list) and holder is not root:
            holder.append(copy.deepcopy(own))
        elif way < 0.3:
            holder[key] = copy.deepcopy(other[its_key])
        else:
            alike = [each for each in ODD_VALUES if _sort(each) == _sort(own)]
            holder[key] = copy.deepcopy(random.choice(alike if way < 0.9 else ODD_VALUES))
    return root[0]


def _sort(value):
    return float if type(value) is int else type(value)


def _places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from _places(value)


def xml_mutant(text, random):
    """With a few attributes or values changed or removed, or elements given another's tag."""
    for _ in range(random.choice([1, 1, 2, 4])):
        values = list(re.finditer(r'(?<=\s)(?!xmlns)[\w:-]+="([^"]*)"|>([^<\s][^<]*)<', text))
        tags = list(re.finditer(r"<([\w.]+)[^<]*/>", text))
        value, way = random.choice(values), random.random()
        if way < 0.15 and value[1] is not None:
            (start, end), new = value.span(), ""
        elif way < 0.3 and tags:
            names = [*(tag[1] for tag in tags), "merge", "include", "view", "layout"]
            (start, end), new = random.choice(tags).span(1), random.choice(names)
        else:
            others = [each[each.lastindex] for each in values]
            start, end = value.span(value.lastindex)
            new = random.choice(others if way < 0.45 else ODD_ATTRIBUTES)
        text = text[:start] + new + text[end:]
    return text


def byte_mutant(data, random):
    """Cut off, or with one byte changed."""
    at = random.randrange(len(data))
    return data[:at] + (random.randbytes(1) + data[at + 1 :] if random.random() < 0.7 else b"")
