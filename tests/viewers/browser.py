"""Shows a model to three.js in a headless Chromium, through a server on this machine only."""

import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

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


def _open(url, posts, options):
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        subprocess.Popen(
            [*CHROMIUM, *options, f"--user-data-dir={home}", url],
            env=os.environ | {"HOME": home, "TMPDIR": home},
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as chromium,
    ):
        try:
            return posts.get(timeout=180)
        finally:
            os.killpg(chromium.pid, signal.SIGKILL)


def _visit(url, model=None, options=()):
    """Returns what the page posts. "{server}" in `url` stands for the server."""
    handler = partial(Handler, directory=Path(__file__).parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.model, server.posts = model, queue.Queue()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = url.format(server=f"http://127.0.0.1:{server.server_port}")
        try:
            path, body = _open(url, server.posts, options)
        finally:
            server.shutdown()
    if path == "/error":
        raise RuntimeError(body.decode())
    return body


def three_js(model, size, picture):
    """Writes and returns the view from the model's camera."""
    page = "three.html?width={}&height={}".format(*size)
    Path(picture).write_bytes(_visit("{server}/" + page, model))
    return Image.open(picture).convert("RGBA")


def folder_page(page):
    """What a folder's index.html shows when it is opened from the disk."""
    reader = Path(__file__).with_name("folder-page.html").resolve().as_uri()
    url = reader + "?" + urlencode({"page": page.as_uri()}) + "&server={server}"
    return json.loads(_visit(url, options=["--allow-file-access-from-files"]))
