"""The core's stages, without GIMP."""

import subprocess
import time

import numpy as np
import script_fu
from PIL import Image
from skimage.segmentation import felzenszwalb

from bench import report

TARGETS = {"pixels to GLB": 0.4, "superpixels": 0.25}  # of felzenszwalb's time, at 800x600
BASELINE = "scikit-image's felzenszwalb"


def time_felzenszwalb(photo):
    pixels = np.asarray(Image.open(photo))
    wall, processor = time.perf_counter(), time.process_time()
    felzenszwalb(pixels, scale=100, sigma=0.8, min_size=100)
    return report.Time(time.perf_counter() - wall, time.process_time() - processor)


def time_stages(timings, photo, *options):
    command = [script_fu.BUILD / "tests/bench/popup-stages", photo, *options]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    for stage, wall, processor in (line.split("\t") for line in output.splitlines()):
        timings.add(stage, photo, report.Time(float(wall), float(processor)))


def run(photos, method, repeats):
    """`photos` are 800x600."""
    timings = report.Timings()
    for photo in photos:
        for _ in range(repeats):
            timings.add(BASELINE, photo, time_felzenszwalb(photo))
        time_stages(timings, photo, f"--method={method}", f"--repeats={repeats}", "--superpixels")
    report.heading(f"Core, 800x600, {method} method")
    for work in timings:
        report.row(work, timings[work], timings[BASELINE], TARGETS.get(work))
