"""Floors from measured depth, and depth from labels where none was measured."""

import math

import numpy as np
from scipy import ndimage

from ..photos import GROUND, OBJECT, STRUCTURE, TERRAIN, VEGETATION

MEASURED_FIELD_OF_VIEW = 62  # degrees across; a floor is flat under any other too
FARTHEST = 0.012  # nearness, which is the way down from the horizon in heights of the photo
UNSEEN_STEP = 0.7  # the nearness of what rises behind something, as a share of that thing's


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


def stand(mask: np.ndarray, kind: int, ground: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """Each column's nearness and its weight, from where the piece meets the `ground`'s nearness."""
    height, width = mask.shape
    columns = np.nonzero(mask.any(0))[0]
    feet = height - 1 - mask[::-1, columns].argmax(0)
    under = ground[np.minimum(feet + 2, height - 1), columns]
    if kind == OBJECT:
        under = under * (feet > feet.max() - 0.15 * mask.any(1).sum())
    if not under.any():
        return None
    if kind == OBJECT:
        return np.full(width, under.max()), np.ones(width)
    nearness = np.interp(np.arange(width), columns[under > 0], under[under > 0])
    # Crowns and eaves hang over farther ground.
    span = width // (4 if kind == VEGETATION else 16) | 1
    nearness = ndimage.uniform_filter1d(ndimage.grey_closing(nearness, span), width // 16)
    gaps = np.abs(np.arange(width)[:, None] - columns[under > 0]).min(1)
    return nearness, 0.3 + 0.7 * np.exp(-gaps / (0.05 * width))


def parts(pieces: np.ndarray, classes: np.ndarray, first_whole: int) -> list[np.ndarray]:
    """The upright pieces, lowest foot first. Numbers below `first_whole` may be many things."""
    masks = []
    for number in np.unique(pieces[(classes >= STRUCTURE) & (pieces > 0)]):
        mask = (pieces == number) & (classes >= STRUCTURE)
        components, count = ndimage.label(mask) if number < first_whole else (mask, 1)
        masks += [components == component for component in range(1, count + 1)]
    masks = [mask for mask in masks if mask.sum() >= 8]
    return sorted(masks, key=lambda mask: -np.nonzero(mask.any(1))[0][-1])


def pop_up(
    masks: list[np.ndarray], classes: np.ndarray, horizon: tuple[float, float]
) -> tuple[np.ndarray, np.ndarray]:
    """Log depth and its weight, with the ground level and each piece upright on its foot."""
    height, width = classes.shape
    drop = (np.arange(height)[:, None] + 0.5) / height - np.linspace(*horizon, width)
    is_ground = classes == GROUND
    if is_ground.mean() > 0.01:
        drop -= min(np.quantile(drop[is_ground], 0.01), 0)
    drop = np.hypot(drop.clip(0), FARTHEST)
    ground = drop * is_ground
    nearness, weights = ground.copy(), is_ground.astype(float)
    sheet: np.ndarray | float
    weight: np.ndarray | float
    for mask in masks * 2:  # a background may have to wait for what is before it
        if weights[mask].any():
            continue
        kind = int(np.bincount(classes[mask]).argmax())
        rows = np.nonzero(mask.any(1))[0]
        around = ndimage.binary_dilation(mask, np.ones((5, 3))) & (nearness > 0) & ~is_ground
        if standing := stand(mask, kind, ground):
            sheet, weight = standing
        elif rows[-1] >= height - 2 and kind == OBJECT:
            # It stands below the frame, and the taller it looks the nearer it is.
            sheet, weight = max(drop[-1].mean(), 0.3) * (1 + len(rows) / height), 0.4
        elif around.any():
            sheet, weight = UNSEEN_STEP * np.median(nearness[around]), 0.2
        else:
            continue
        if kind == TERRAIN:  # hills lean back
            sheet = sheet * np.interp(np.arange(height), rows[[0, -1]], (0.6, 1))[:, None]
        nearness = np.where(mask, sheet, nearness)
        weights = np.where(mask, weight, weights)
    return -np.log(nearness.clip(FARTHEST / 2)), weights
