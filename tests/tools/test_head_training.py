"""The trainer of the network's heads, on drawn photos and a tiny encoder. It downloads nothing."""

import random
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from network import fitting
from network.dino import Dino
from network.model_file import checksum, read_sections
from network.photos import CLASS_LABELS, GROUND, OBJECT, SKY, STRUCTURE, Photo
from network.things import batches, depth, pasting, pieces, study, training
from network.things.base import Base
from network.things.disparity import ROOT_STEPS, Disparity
from network.things.encoder import BUILT_IN, Encoder, pack
from network.things.export import export
from network.things.masks import Masks
from scipy import ndimage

SHIPPED = read_sections((Path(__file__).parents[2] / "models/network.model").read_bytes())
WIDTH = 64


def tiny_dino():
    torch.manual_seed(0)
    layer = {"norm1": (WIDTH,), "norm2": (WIDTH,), "attention.output.dense": (WIDTH, WIDTH)}
    layer |= {f"attention.attention.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value")}
    layer |= {"mlp.fc1": (4 * WIDTH, WIDTH), "mlp.fc2": (WIDTH, 4 * WIDTH)}
    shapes = {f"encoder.layer.0.{name}": shape for name, shape in layer.items()}
    shapes |= {"layernorm": (WIDTH,), "embeddings.patch_embeddings.projection": (WIDTH, 3, 14, 14)}
    weights = {f"{name}.weight": torch.randn(shape) / 4 for name, shape in shapes.items()}
    weights |= {f"{name}.bias": torch.randn(shape[0]) / 4 for name, shape in shapes.items()}
    weights |= {f"encoder.layer.0.layer_scale{n}.lambda1": torch.randn(WIDTH) for n in (1, 2)}
    weights["embeddings.cls_token"] = torch.randn(1, 1, WIDTH)
    weights["embeddings.position_embeddings"] = torch.randn(1, 17, WIDTH)
    return Dino(weights, (0,))


def street():
    """A wall with a window, and two people side by side before it. The horizon is at row 60."""
    regions = torch.ones(180, 240, dtype=torch.uint8)
    regions[90:] = 2
    regions[30:90, 20:220] = 3
    regions[40:55, 30:50] = 4
    regions[60:150, 90:120] = 5
    regions[60:120, 120:160] = 6
    classes = [GROUND, SKY, GROUND, STRUCTURE, STRUCTURE, OBJECT, OBJECT]
    labels = torch.tensor([CLASS_LABELS[kind] for kind in classes]).byte()[regions.long()]
    colours = torch.rand(7, 3, generator=torch.Generator().manual_seed(0)) * 255
    pixels = colours.byte()[regions.long()].permute(2, 0, 1)
    return Photo("drawn-street", pixels, labels, (1 / 3, 1 / 3), regions)


def survey_street(pixels):
    """As the teacher would: blurred, and with an offset."""
    drops = (np.arange(180.0)[:, None] - 60).clip(0).repeat(240, 1)
    drops[30:90, 20:220], drops[60:150, 90:120], drops[60:120, 120:160] = 30, 90, 60
    roots = np.sqrt(ndimage.gaussian_filter(drops, 1) / 4 + 5) * ROOT_STEPS
    return Disparity(torch.from_numpy(roots).round().byte())


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    torch.set_num_threads(1)
    work, base = tmp_path_factory.mktemp("work"), Base(SHIPPED)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(study, "Surveyor", lambda: SimpleNamespace(survey=survey_street))
        study.study([street()], base, work)
        patch.setattr(study, "Surveyor", None)  # a second run must find all that it needs
        return study.study([street()], base, work)[0]


def test_pieces_and_depth_from_drawn_regions_and_the_teacher(lesson):
    truth = lesson.truth  # of 320 x 240 cells
    wall, window, near, far = (47, 133), (60, 53), (93, 133), (93, 187)
    assert truth.pieces[wall] == truth.pieces[window]
    assert len({int(truth.pieces[place]) for place in (wall, near, far)}) == 3
    distances = truth.log_depth.float().exp()
    assert distances[far] / distances[near] == pytest.approx(90 / 60, rel=0.05)
    assert distances[wall] / distances[near] == pytest.approx(90 / 30, rel=0.08)
    assert distances[107, 159] / distances[107, 160] == pytest.approx(60 / 90, rel=0.05)
    front = batches.find_front(truth, measured=False)
    assert front[107, 158:162].tolist() == [1, 1, -1, -1]
    assert not front[198:202, 127:153].any()  # feet meet the ground, and hide none of it


def test_a_pasted_thing_is_a_new_piece_before_what_it_hides(lesson):
    random.seed(0)
    stock = pasting.cut_outs(lesson)
    assert len(stock) == 2
    frame, whole = (180, 240), torch.eye(2, 3)
    for thing in stock * 5:
        before, truth = (batches.crop_truth(lesson.truth, whole, frame) for _ in range(2))
        colours = torch.zeros(3, *frame)
        pasting.paste(thing, colours, truth)
        new = truth.pieces > before.pieces.max()
        assert new.any() and new.equal(colours.sum(0)[2::4, 2::4] > 0)
        assert (truth.classes[OBJECT, new] > 0.5).all()
        assert (truth.log_depth <= before.log_depth)[before.depth_weights > 0].all()


def test_a_floor_is_the_lowest_level_plane():
    y, x = (np.indices((180, 240)) - np.array([90, 120])[:, None, None] + 0.5) / 200
    room = np.minimum(1.2 / y.clip(1e-3), 3.4)
    on_table = (y > 0.5 / 3) & (y < 0.5 / 2) & (x < 0)
    floor, _ = depth.find_floor(np.where(on_table, 0.5 / y, room))
    assert floor[172, 180] and floor[172, 40]
    assert not floor[on_table].any() and not floor[:120].any()


def test_the_teachers_masks_become_wholes():
    def box(top, bottom, left, right):
        mask = torch.zeros(120, 120, dtype=torch.bool)
        mask[top:bottom, left:right] = True
        return mask

    things = torch.stack([box(20, 100, 10, 40), box(30, 50, 22, 28), box(20, 99, 11, 40)])
    window, post, bollard = box(10, 20, 60, 70), box(20, 50, 90, 100), box(80, 95, 80, 85)
    wall = box(0, 60, 0, 120) & ~window & ~post
    others = torch.stack([wall, post, window, bollard])
    masks = Masks(things, ["person", "tie", "person"], torch.tensor([0.99, 0.95, 0.9]), others)
    classes = np.full((120, 120), GROUND)
    classes[:60] = STRUCTURE
    classes[bollard] = OBJECT
    found = classes + 1
    pieces.outline_pieces(found, classes, masks, np.where(post, 0.0, 0.3))
    assert found[40, 25] == found[90, 15]
    assert found[15, 65] == found[5, 5]
    outlined = {found[place] for place in ((40, 25), (5, 5), (30, 95), (90, 82))}
    assert len(outlined) == 4 and set(np.unique(found)) == {1 + GROUND, *outlined}


def test_the_encoders_file_holds_its_network():
    dino, image = tiny_dino(), torch.randn(1, 3, 28, 42)
    errors = Encoder(pack(dino)).encode(image) - dino.encode(image)
    assert 0 < errors.abs().mean() < 0.01
    assert SHIPPED["encoder"] == checksum(Encoder(BUILT_IN.read_bytes()).file)


def test_a_run_learns_and_keeps_the_first_stage(lesson, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "FRAMES", {(64, 96): 1})
    monkeypatch.setattr(training, "BATCH", 2)
    monkeypatch.setattr(fitting, "WARM_UP_STEPS", 1)
    base, encoder = Base(SHIPPED), Encoder(pack(tiny_dino()))
    backbones = training.Backbones(base, encoder)
    run = fitting.Run(12, 0, tmp_path / "checkpoint.pt")

    def loss_of(heads):
        run.reseed("test")
        batch = batches.Batches([lesson], 4).draw(0)
        return sum(training.find_losses(heads, backbones, batch, 0).values())

    heads = training.train([lesson], base, encoder, run)
    sections = read_sections(export(base, encoder, heads))
    assert Base(sections).sections == base.sections
    assert sections["encoder"] == checksum(encoder.file)
    assert loss_of(heads) < 0.8 * loss_of(training.new_heads(backbones))

    tuned, _ = training.tune([lesson], base, encoder, heads, fitting.Run(2, 0, tmp_path / "b.pt"))
    changed = {
        name for name, value in tuned.weights.items() if not value.equal(encoder.weights[name])
    }
    assert "encoder.layer.0.mlp.fc1.weight" in changed and "layernorm.weight" not in changed
