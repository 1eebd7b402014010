"""Text that is safe to send to a terminal."""


def printable(text: str) -> str:
    """Names from a file must not be able to send the terminal escape sequences."""
    return "".join(c if c.isprintable() or (c.isspace() and c != "\r") else "?" for c in text)
