"""python tracker.py FOLDER PORT: Roundup's classic tracker. Prints the port, once it is serving."""

import contextlib
import sys
from pathlib import Path
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server

import roundup
from roundup import init, instance, password
from roundup.cgi.wsgi_handler import RequestDispatcher


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


home = Path(sys.argv[1], "tracker")
server = make_server("127.0.0.1", int(sys.argv[2]), None, Server)
settings = {
    "tracker_web": f"http://127.0.0.1:{server.server_port}/",
    "rdbms_backend": "sqlite",
    "mail_domain": "example.invalid",
    "mail_host": "127.0.0.1",
    "mail_debug": str(home / "mail.txt"),  # Mail goes to this file, and is never sent.
    "password_pbkdf2_default_rounds": "1000",
}
template = Path(roundup.__file__).parent.parent / "share/roundup/templates/classic"
with contextlib.redirect_stdout(sys.stderr):
    init.install(str(home), str(template), settings)
    instance.open(str(home)).init(password.Password("paper-clips", scheme="SHA"))
server.set_app(RequestDispatcher(str(home)))
print(server.server_port, flush=True)
server.serve_forever()
