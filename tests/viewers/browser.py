"""Shows a model to three.js in a headless Chromium, through a server on this machine only."""

import os
import queue
import signal
import subprocess
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image

CHROMIUM = [
    "chromium",
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return str(self.server.model) if path == "/model.glb" else super().translate_path(path)

    def do_POST(self):
        self.server.posts.put((self.path, self.rfile.read(int(self.headers["Content-Length"]))))

    def log_message(self, *arguments):
        pass


def _visit(url, posts):
    """Returns the first thing that the page posts."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        subprocess.Popen(
            [*CHROMIUM, f"--user-data-dir={home}", url],
            env=os.environ | {"HOME": home, "TMPDIR": home},
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as chromium,
    ):
        try:
            return posts.get(timeout=180)
        finally:
            os.killpg(chromium.pid, signal.SIGKILL)


def three_js(model, size, picture):
    """Writes and returns the view from the model's camera."""
    handler = partial(Handler, directory=Path(__file__).parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.model, server.posts = model, queue.Queue()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = "three.html?width={}&height={}".format(*size)
        try:
            path, body = _visit(f"http://127.0.0.1:{server.server_port}/{page}", server.posts)
        finally:
            server.shutdown()
    if path != "/picture":
        raise RuntimeError(body.decode())
    Path(picture).write_bytes(body)
    return Image.open(picture).convert("RGBA")
