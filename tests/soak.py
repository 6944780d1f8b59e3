"""Puts many small photos through one call while watching memory. Then kills a second run half-way,
resumes it, and compares the files."""

import argparse
import os
import random
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import photos
import script_fu
from card import Card

SIZE = (320, 240)
SETTLED = 50  # photos
MAX_GROWTH = 0.1  # of the memory at that point
# Samples of the plug-in's present use would miss its peaks. GIMP's own peak is at its start.
PROCESSES = {"photo-popup": ("the plug-in", "VmHWM"), "gimp-console": ("GIMP", "VmRSS")}


def add_crops(card, count):
    sample, rng = photos.load(photos.SAMPLE), random.Random(1)
    sample.thumbnail((1000, 1000))
    for number in range(count):
        width = rng.uniform(0.5, 1) * min(sample.width, sample.height * SIZE[0] / SIZE[1])
        height = width * SIZE[1] / SIZE[0]
        x, y = rng.uniform(0, sample.width - width), rng.uniform(0, sample.height - height)
        crop = sample.resize(SIZE, box=(x, y, x + width, y + height))
        crop.save(card.photos / f"{number:04}.jpg")


def memory(session):
    """Resident megabytes of the processes in `session`."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError, KeyError):
            if os.getsid(int(path.parent.name)) == session:
                status = dict(line.split(":\t", 1) for line in path.read_text().splitlines())
                for prefix, (name, field) in PROCESSES.items():
                    if status["Name"].startswith(prefix):
                        found[name] = int(status[field].split()[0]) / 1024
    return found


def watch(card, kill_at=None):
    """Runs in a new GIMP, and returns the memory by the number of models."""
    samples = {}
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        card.gimp = script_fu.Gimp(Path(folder), env={"TMPDIR": folder})
        session, run = card.gimp.process.pid, pool.submit(card.run)
        try:
            while not run.done():
                count = len(list(card.models.glob("*.glb")))
                if kill_at and count >= kill_at:
                    return samples
                if len(found := memory(session)) == len(PROCESSES):
                    samples[count] = found
                time.sleep(0.5)
            run.result()
            return samples
        finally:
            os.killpg(session, signal.SIGKILL)
            card.gimp.process.wait()


def is_flat(samples, name):
    last = max(samples)
    early = max(found[name] for count, found in samples.items() if count <= SETTLED)
    late = max(found[name] for count, found in samples.items() if count > last - SETTLED)
    print(f"{name}: {early:.0f} MB at most in the first {SETTLED}, {late:.0f} MB in the last")
    return late <= early * (1 + MAX_GROWTH)


def main():
    parser = argparse.ArgumentParser(prog="./run soak", description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=1000)
    count = parser.parse_args().count
    script_fu.PATIENCE += 10 * count
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        whole, resumed = (Card(None, folder / "photos", folder / run) for run in ("a", "b"))
        add_crops(whole, count)
        start = time.monotonic()
        samples = watch(whole)
        made = list(whole.column("outcome").values()).count("made")
        print(f"{made} of {count} photos in one call, in {time.monotonic() - start:.0f} s")
        flat = [is_flat(samples, process) for process, _ in PROCESSES.values()]
        watch(resumed, kill_at=count // 2)
        again = len(resumed.written_by(lambda: watch(resumed)))
        same = resumed.contents() == whole.contents()
        print(
            f"Killed half-way, the next run made {again}: {'the same' if same else 'OTHER'} files"
        )
    sys.exit(0 if made == count and all(flat) and same and 0 < again <= count // 2 + 1 else 1)


if __name__ == "__main__":
    main()
