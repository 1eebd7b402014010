"""Web addresses that hold a login, a key or a token. Each such part is a secret."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from urllib.parse import quote, unquote

from pbd.controls.masking import placeholder, sounds_secret, unmasker

_SHORTEST = 3
_LOGIN = re.compile(r"(?<=://)[^/?#]+(?=@)")
_PARAMETER = re.compile(r"(?<=[?&#;])([^=?&#;/]+)=([^&#;]+)")
_SECRET_PARAMETER = re.compile(
    r"(.*[-_])?(sig|signature|credential|auth|jwt|sid|pw|pass|hmac)|key|\w*sess(ion)?[-_]?(id|key)?",
    re.IGNORECASE,
)


def concealed(
    url: str, name_secret: Callable[[str, str], str], inputs: Mapping[str, object]
) -> str:
    """`name_secret` gets each one's value and a title, and gives its name."""

    def marked(value: str, title: str) -> str:
        # `key=AB-12` may name the row's record, and `auth=1` is a switch.
        is_row = any(unquote(value) == v for n, v in inputs.items() if not sounds_secret(n))
        is_harmless = (is_row or len(value) < _SHORTEST) and title in ("key", "auth", "sid")
        return value if is_harmless or "\ue000" in value else placeholder(name_secret(value, title))

    def parameter(match: re.Match[str]) -> str:
        name = unquote(match[1])
        is_secret = sounds_secret(name) or _SECRET_PARAMETER.fullmatch(name)
        return f"{match[1]}={marked(match[2], name)}" if is_secret else match[0]

    if not is_url(url):
        return url
    return _PARAMETER.sub(parameter, _LOGIN.sub(lambda m: marked(m[0], "login"), url, count=1))


def is_url(value: object) -> bool:
    return isinstance(value, str) and bool(re.match(r"(https?|file)://", value, re.IGNORECASE))


def filled(url: str, secrets: Mapping[str, str]) -> str:
    """A secret may be given as it stood in the address, or decoded."""
    return unmasker({name: quote(value, safe="%+=/:,") for name, value in secrets.items()})(url)
