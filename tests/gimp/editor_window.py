"""The editor's window, beside GIMP's."""

import re
import time

from desktop import wait_for

TITLE = "Pop-up: "
PLACE = (970, 20)  # clear of GIMP's window
VIEW_TOP = 50  # pixels from the top of the window


class EditorWindow:
    def __init__(self, desktop):
        self.desktop = desktop
        self.start = len(desktop.gimp.log.read_text(errors="replace"))
        desktop.menu("m")
        self.window = wait_for(lambda: desktop.find(TITLE))
        desktop.xdotool("windowmove", "--sync", self.window, *PLACE)
        wait_for(self.previews)

    def _logged(self, pattern):
        return re.findall(pattern, self.desktop.gimp.log.read_text(errors="replace")[self.start :])

    def previews(self):
        """When each picture of the model was ready, on the clock of time.monotonic()."""
        return [int(t) / 1e6 for t in self._logged(r"preview \d+ x \d+ at (\d+)")]

    def preview_size(self):
        return tuple(map(int, self._logged(r"preview (\d+) x (\d+)")[-1]))

    def label_updates(self):
        return [int(t) / 1e6 for t in self._logged(r"labels at (\d+)")]

    def messages(self, words):
        return self._logged(f"message: .*{words}")

    def is_open(self):
        return self.desktop.find(TITLE) is not None

    def keys(self, *keys):
        self.desktop.keys(TITLE, *keys)

    def enter(self, mnemonic, number):
        self.keys(f"alt+{mnemonic}", "ctrl+a")
        self.desktop.type(str(number))
        self.keys("Return")

    def point(self, x, y):
        """The place on the screen of pixels from the view's top left corner."""
        left, top, _, _ = self.desktop.geometry(TITLE)
        return left + 12 + x, top + VIEW_TOP + y

    def view(self):
        """The middle of the view, once it holds still."""
        box = (*self.point(50, 40), *self.point(550, 280))
        pictures = [None, self.desktop.screenshot().crop(box)]
        while pictures[-1] != pictures[-2]:
            time.sleep(0.3)
            pictures.append(self.desktop.screenshot().crop(box))
        return pictures[-1]

    def close(self):
        if self.is_open():
            self.keys("alt+c")
        wait_for(lambda: not self.is_open())
