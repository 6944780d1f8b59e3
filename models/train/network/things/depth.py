"""Floors from measured depth, and depth from the teacher's disparity where none was measured."""

import math

import numpy as np
from scipy import ndimage

from ..photos import GROUND, OBJECT, SKY
from .pieces import FIRST_OUTLINED, RIM_PX, commonest

MEASURED_FIELD_OF_VIEW = 62  # degrees across; a floor is flat under any other too
BEYOND_WALLS = 0.5  # how far infinity lies beyond a room's disparities, as a share of their span
FARTHEST = 0.025  # nearness, as a share of that span
SMALL_THING = 0.01  # of the photo; the teacher may overlook it
SPREAD_PX = 10


def find_floor(depth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The lowest level plane, and all that is level but may not be it."""
    height, width = depth.shape
    focal = width / 2 / math.tan(math.radians(MEASURED_FIELD_OF_VIEW / 2))
    y, x = (np.indices(depth.shape) - np.array(depth.shape)[:, None, None] / 2) / focal
    smooth = ndimage.gaussian_filter(depth, 2)
    points = np.stack([x * smooth, y * smooth, smooth], 2)
    normals = np.cross(np.gradient(points, axis=1), np.gradient(points, axis=0))
    normals /= np.linalg.norm(normals, axis=2, keepdims=True) + 1e-9
    down = np.array([0, 0.98, 0.2])
    nothing = np.zeros((height, width), bool)
    for least in (0.85, 0.95, 0.95):
        level = (normals @ down > least) & (points @ down > 0)
        if level.mean() < 0.005:
            return nothing, nothing
        down = normals[level].mean(0) / np.linalg.norm(normals[level].mean(0))
    drop = np.stack([x * depth, y * depth, depth], 2) @ down
    lowest = np.quantile(drop[depth > 0], 0.99)
    on_plane = level & (drop > 0.88 * lowest)
    if on_plane.mean() < 0.005:
        return nothing, nothing
    plane = np.linalg.lstsq(points[on_plane], np.ones(on_plane.sum()), rcond=None)[0]
    near_plane = np.stack([x * depth, y * depth, depth], 2) @ plane > 0.94
    facing_up = ndimage.binary_dilation(normals @ down > 0.9, iterations=4)
    floor = ndimage.binary_opening(near_plane & facing_up & (drop > 0.85 * lowest), iterations=2)
    # A table or a bed that hides the whole floor is the lowest plane too, but nearer the camera.
    if lowest < 0.33 * np.median(depth):
        return nothing, floor
    return floor, near_plane & ~floor


def find_infinity(
    disparity: np.ndarray, classes: np.ndarray, horizon: tuple[float, float]
) -> tuple[float, float]:
    """The teacher's disparity has an unknown offset. Gives that of infinity, and a trust in it.

    The sky lies there, and so does the ground's plane at the horizon.
    """
    far, near = np.quantile(disparity[classes != SKY], (0.02, 0.9))
    infinity, trust = far - BEYOND_WALLS * (near - far), 0.0
    if (classes == SKY).mean() > 0.005:
        infinity, trust = min(np.median(disparity[classes == SKY]), far), 0.5
    height, width = classes.shape
    drop = (np.arange(height)[:, None] + 0.5) / height - np.linspace(*horizon, width)
    ground = ndimage.binary_erosion(classes == GROUND, iterations=RIM_PX, border_value=1)
    if ground.mean() < 0.02 or drop[ground].std() < 0.01:
        return infinity, trust
    slope, at_horizon = np.polyfit(drop[ground], disparity[ground], 1)
    # The farther the ground reaches towards the horizon, the better it tells.
    reach = 1 - np.quantile(drop[ground], 0.02) / max(drop[ground].max(), 1e-3)
    say = np.clip(2 * reach - 0.4, 0, 1 - trust / 2) * (slope > 0)
    at_horizon = np.clip(at_horizon, infinity - (1 - 2 * trust) * (near - far), far)
    return infinity + say * (at_horizon - infinity), max(trust, say)


def from_disparity(
    disparity: np.ndarray, classes: np.ndarray, horizon: tuple[float, float]
) -> tuple[np.ndarray, np.ndarray]:
    """Log depth and its weight."""
    if (classes != SKY).mean() < 0.01:
        return np.zeros_like(disparity), np.zeros_like(disparity)
    infinity, trust = find_infinity(disparity, classes, horizon)
    span = max(np.quantile(disparity[classes != SKY], 0.9) - infinity, 1e-3)
    nearness = np.hypot(((disparity - infinity) / span).clip(0), FARTHEST)
    # The logarithm magnifies the teacher's errors in the distance.
    weights = (0.5 + 0.5 * trust) * (nearness / (5 * FARTHEST)).clip(0, 1) * (classes != SKY)
    return -np.log(nearness), weights


def sharpen(log_depth: np.ndarray, pieces: np.ndarray) -> np.ndarray:
    """Carries each piece's inner depth out to its outline, across which the depth was blurred."""
    size = 2 * RIM_PX + 1
    known = ndimage.maximum_filter(pieces, size) == ndimage.minimum_filter(pieces, size)
    sharp = log_depth.copy()
    forward, backward, every = slice(1, None), slice(-1), slice(None)
    for _ in range(SPREAD_PX):
        for a, b in ((forward, backward), (backward, forward)):
            for here, there in (((every, a), (every, b)), ((a, every), (b, every))):
                takes = ~known[here] & known[there] & (pieces[here] == pieces[there])
                sharp[here][takes] = sharp[there][takes]
                known[here] |= takes
    return sharp


def stand_small_things(log_depth: np.ndarray, pieces: np.ndarray, classes: np.ndarray) -> None:
    """Puts each no farther than the ground under its foot."""
    areas = np.bincount(pieces.ravel())
    for number in np.nonzero((areas > 0) & (areas < SMALL_THING * pieces.size))[0]:
        mask = pieces == number
        foot = np.nonzero(mask.any(1))[0][-1]
        if number < FIRST_OUTLINED or foot == len(mask) - 1 or commonest(classes[mask]) != OBJECT:
            continue
        under = mask[foot] & (classes[foot + 1] == GROUND)
        if under.any():
            log_depth[mask] = log_depth[mask].clip(max=np.median(log_depth[foot + 1, under]))
