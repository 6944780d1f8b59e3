"""One long-lived GIMP, driven through Script-Fu as a user's script would drive it."""

import contextlib
import os
import re
import select
import shlex
import signal
import subprocess
import time
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("POPUP_BUILD", TOP / "build"))
PATIENCE = 180  # seconds


class SchemeError(Exception):
    pass


class Symbol(str):
    """Scheme source, passed as it is."""


def to_scheme(value):
    if isinstance(value, Symbol):
        return value
    if isinstance(value, bool):
        return "#t" if value else "#f"
    if isinstance(value, str | Path):
        return '"' + re.sub(r'([\\"])', r"\\\1", str(value)) + '"'
    if isinstance(value, list | tuple):
        kind = "vector" if isinstance(value, list) else "list"
        return f"({kind} {' '.join(map(to_scheme, value))})"
    return str(value)


def from_scheme(text):
    """Lists and vectors both become lists."""
    stack = [[]]
    for token in re.findall(r'"(?:\\.|[^"\\])*"|#?\(|\)|[^\s()]+', text, re.DOTALL):
        if token in ("(", "#("):
            stack.append([])
        elif token == ")":
            done = stack.pop()
            stack[-1].append(done)
        elif token[0] == '"':
            stack[-1].append(re.sub(r"\\(.)", lambda m: m[1].replace("n", "\n"), token[1:-1]))
        elif re.fullmatch(r"-?\d+", token):
            stack[-1].append(int(token))
        elif re.fullmatch(r"-?\d[\d.]*(e[-+]?\d+)?(\.0)?", token):
            stack[-1].append(float(token.removesuffix(".0")))
        else:
            stack[-1].append({"#t": True, "#f": False}.get(token, token))
    return stack[0][0]


class Gimp:
    """`gimp.gimp_image_get_width(image)` calls gimp-image-get-width; keywords name arguments."""

    def __init__(self, folder, kind="console", env=None, arguments=(), wrapper=()):
        self.requests, self.replies = folder / "requests", folder / "replies"
        self.log = folder / "log"
        os.mkfifo(self.requests)
        os.mkfifo(self.replies)
        script = (
            f"(load {to_scheme(Path(__file__).with_name('serve.scm'))}) (script-fu-use-v3)"
            f"(serve {to_scheme(self.requests)} {to_scheme(self.replies)})"
        )
        command = [TOP / "scripts/gimp", BUILD, kind, "--no-fonts", "--console-messages"]
        command += ["--batch-interpreter=plug-in-script-fu-eval", "--batch", script, "--quit"]
        command += arguments
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*wrapper, *command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=folder,
                env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""} | (env or {}),
                start_new_session=True,
            )
        self.logged = 0

    def close(self):
        os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()
        with contextlib.suppress(ProcessLookupError):  # GIMP can hang in its signal handler
            os.killpg(self.process.pid, signal.SIGKILL)

    @property
    def profile(self):
        return Path(self.eval("gimp-directory"))

    def start_plug_in_through(self, *command):
        """From now on, the plug-in's command line follows `command`."""
        link = self.profile / "plug-ins/photo-popup/photo-popup"
        real = link.with_name("real")
        if not real.exists():
            link.rename(real)
        words = map(str, [*command, real])
        link.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        link.chmod(0o755)

    def messages(self):
        """What GIMP has printed since the last time that this was called."""
        text = self.log.read_text(errors="replace")
        new, self.logged = text[self.logged :], len(text)
        return new

    def _check_alive(self, deadline):
        if self.process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError("GIMP does not answer:\n" + self.messages())

    def send(self, source):
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                pipe = os.open(self.requests, os.O_WRONLY | os.O_NONBLOCK)
                break
            except OSError:  # until GIMP listens
                self._check_alive(deadline)
                time.sleep(0.002)
        os.set_blocking(pipe, True)
        with open(pipe, "w", encoding="utf-8") as file:
            file.write(f"(begin {source}\n)")

    def receive(self):
        deadline = time.monotonic() + PATIENCE
        pipe = os.open(self.replies, os.O_RDONLY | os.O_NONBLOCK)
        with open(pipe, encoding="utf-8", errors="replace") as file:
            while not select.select([pipe], [], [], 1)[0]:
                self._check_alive(deadline)
            os.set_blocking(pipe, True)
            status, *values = from_scheme(file.read())
        if status != "ok":
            raise SchemeError(" ".join(map(str, values)))
        return values[0]

    def eval(self, source):
        self.send(source)
        return self.receive()

    def __getattr__(self, name):
        def call(*arguments, **named):
            words = [name.replace("_", "-"), *map(to_scheme, arguments)]
            words += [f"#:{key.replace('_', '-')} {to_scheme(v)}" for key, v in named.items()]
            return self.eval(f"({' '.join(words)})")

        return call
