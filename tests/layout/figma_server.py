"""A stand-in for Figma on loopback, written from its OpenAPI specification (0.47)."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY, TOKEN = "AbC123", "figd_only-for-tests"


def _serve(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            parts = urlsplit(self.path)
            status, body, headers = answer(parts.path, dict(parse_qsl(parts.query)), self.headers)
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            if "gzip" in self.headers.get("Accept-Encoding", ""):
                body, headers = gzip.compress(body), headers | {"Content-Encoding": "gzip"}
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    return server, f"http://127.0.0.1:{server.server_port}"


def _walk(node):
    yield node
    for child in node.get("children", ()):
        yield from _walk(child)


def _as_asked(node, query, depth):
    hidden = () if query.get("geometry") == "paths" else ("fillGeometry", "strokeGeometry", "size")
    children = [_as_asked(c, query, depth - 1) for c in node.get("children", ()) if depth > 0]
    return {k: v for k, v in node.items() if k not in hidden} | {"children": children}


class Figma:
    """The API, and another host for its pictures."""

    def __init__(self):
        self.frames, self.tables, self.pictures, self.variables = [], {}, {}, None
        self.version = "1"
        self.troubles = {}
        """By the end of a path, the answers to give before the right one."""
        self.asked, self.downloads = [], []
        self._api, self.url = _serve(self._answer)
        self._host, self.picture_url = _serve(self._picture)

    def close(self):
        for server in (self._api, self._host):
            server.shutdown()
            server.server_close()

    def _picture(self, path, _, headers):
        self.downloads.append((path[1:], str(headers)))
        if path.endswith(".svg"):
            return 200, b'<svg xmlns="http://www.w3.org/2000/svg"><title>Drawn</title></svg>', {}
        return (200, self.pictures[path[1:]], {}) if self.pictures.get(path[1:]) else (403, b"", {})

    def _answer(self, path, query, headers):
        self.asked.append((path.removeprefix("/v1/").replace(f"/{KEY}", ""), query))
        for ending, waiting in self.troubles.items():
            if path.endswith(ending) and waiting:
                return waiting.pop(0)
        if headers.get("X-Figma-Token") != TOKEN:
            return 403, {"status": 403, "err": "Invalid token"}, {}
        if path == f"/v1/files/{KEY}/variables/local" and self.variables is None:
            return 403, {"status": 403, "error": True, "message": "Limited by Figma plan"}, {}
        if body := self._body(path, query):
            return 200, body, {}
        return 404, {"status": 404, "err": "Not found"}, {}

    def _body(self, path, query):
        page = {"id": "0:1", "type": "CANVAS", "name": "Page 1", "children": self.frames}
        nodes = {node.get("id"): node for node in _walk(page)}
        ids, depth = query.get("ids", "").split(","), int(query.get("depth", 999))
        about = {"name": "Shop", "version": self.version, "thumbnailUrl": "signed"}
        fine = {"status": 200, "error": False}
        if path == f"/v1/files/{KEY}":
            document = {"id": "0:0", "type": "DOCUMENT", "children": [page]}
            return about | self.tables | {"document": _as_asked(document, query, depth)}
        if path == f"/v1/files/{KEY}/nodes":
            found = {
                id: {"document": _as_asked(nodes[id], query, depth), **self.tables}
                for id in nodes.keys() & ids
            }
            return about | {"nodes": dict.fromkeys(ids) | found}
        if path == f"/v1/files/{KEY}/meta":
            return {"file": {"name": "Shop", "version": self.version}}
        if path == f"/v1/files/{KEY}/images":
            urls = {name: f"{self.picture_url}/{name}" for name in self.pictures}
            return fine | {"meta": {"images": urls}}
        if path == f"/v1/files/{KEY}/variables/local":
            return fine | {"meta": {"variables": self.variables, "variableCollections": {}}}
        if path == f"/v1/images/{KEY}":
            return {"err": None, "images": {id: f"{self.picture_url}/{id}.svg" for id in ids}}
        return None
