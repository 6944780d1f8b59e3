"""Files as people save them, through the folder procedure: each gives the clean one's model."""

import io
import subprocess
from contextlib import closing

import numpy as np
import pictures
import pytest
from canvas import BATCH, Canvas
from card import Card
from PIL import ExifTags, Image, ImageCms
from profiles import PROFILES, icc_profile
from script_fu import Gimp, Symbol

pytestmark = pytest.mark.classic

PRESS = "/usr/share/color/icc/ghostscript/default_cmyk.icc"


def model_bytes(card):
    card.run(method="classic")
    return {
        photo: (card.models / name).read_bytes() for photo, name in card.column("model").items()
    }


def assert_alike(card, photo):
    """To clean.png, where the format's own loss rules out the same bytes."""
    models = card.column("model")
    model, clean = (pictures.Model(card.models / models[name]) for name in (photo, "clean.png"))
    assert model.horizon == pytest.approx(clean.horizon, abs=0.03), photo
    for kind, tolerance in (("photo", 3), ("labels", 5)):
        ours, theirs = (card.preview(models[name], kind) for name in (photo, "clean.png"))
        assert np.abs(ours - theirs).mean() < tolerance, (photo, kind)


def test_lossless_formats(gimp, street, card):
    for name in ("clean.png", "a.tif", "b.TIFF", "c.bmp", "d.ppm", "e.PNG", "f.tga"):
        pictures.street().save(card.photos / name)
    pictures.street().save(card.photos / "g.webp", lossless=True)
    for name in ("h.xcf", "i.xcf.gz", "j.psd"):
        gimp.gimp_file_save(BATCH, street.image, card.photos / name)
    for precision, name in (("U16-NON-LINEAR", "16-bit.png"), ("FLOAT-LINEAR", "float.tif")):
        street.convert_precision(Symbol("PRECISION-" + precision))
        gimp.gimp_file_save(BATCH, street.image, card.photos / name)
    models = model_bytes(card)
    assert len(models) == 13
    assert [name for name in models if models[name] != models["clean.png"]] == []


def test_lossy_formats_give_the_model_of_their_pixels(gimp, load, card):
    street = pictures.street()
    street.save(card.photos / "a.JPG")
    street.save(card.photos / "b.jpeg", progressive=True)
    street.convert("L").save(card.photos / "c.jpg")
    street.save(card.photos / "d.gif")
    names = [path.name for path in card.photos.iterdir()]
    for name in names:
        canvas = load(card.photos / name)
        Image.fromarray(canvas.pixels(canvas.photo)).save(card.photos / f"{name}.png")
    models = model_bytes(card)
    assert [name for name in names if models[name] != models[f"{name}.png"]] == []


def test_heif(gimp, street, card):
    pictures.street().save(card.photos / "clean.png")
    gimp.file_heif_export(image=street.image, file=card.photos / "a.HEIC", quality=95)
    card.run(method="classic")
    assert_alike(card, "a.HEIC")


def test_cmyk(card):
    srgb, intent = ImageCms.createProfile("sRGB"), ImageCms.Intent.RELATIVE_COLORIMETRIC
    inks = ImageCms.profileToProfile(pictures.street(), srgb, PRESS, intent, "CMYK")
    black = ImageCms.Flags.BLACKPOINTCOMPENSATION
    seen = ImageCms.profileToProfile(inks, PRESS, srgb, intent, "RGB", flags=black)
    seen.save(card.photos / "clean.png")
    inks.save(card.photos / "a.tif", icc_profile=inks.info["icc_profile"])
    inks.save(card.photos / "b.jpg", icc_profile=inks.info["icc_profile"], quality=98)
    card.run(method="classic")
    assert_alike(card, "a.tif")
    assert_alike(card, "b.jpg")


@pytest.mark.parametrize("name", PROFILES)
def test_wide_gamut_profiles(gimp, street, card, tmp_path, name):
    pictures.street().save(card.photos / "clean.png")
    (tmp_path / "profile.icc").write_bytes(icc_profile(name))
    street.convert_precision(Symbol("PRECISION-U16-NON-LINEAR"))
    street.convert_color_profile_from_file(tmp_path / "profile.icc", 1, False)
    gimp.file_png_export(
        image=street.image, file=card.photos / "deep.png", include_color_profile=True
    )
    stored = Image.open(card.photos / "deep.png")
    assert (
        np.abs(np.asarray(stored, float)[0, 0, :3] - pictures.street().getpixel((0, 0))).max() > 8
    )
    stored.save(card.photos / "a.jpg", quality=98, subsampling=0, icc_profile=icc_profile(name))
    models = model_bytes(card)
    assert models["deep.png"] == models["clean.png"]
    assert_alike(card, "a.jpg")


@pytest.mark.parametrize("name", PROFILES)
def test_an_8_bit_profile_is_read_and_written_as_little_cms_does(gimp, card, tmp_path, name):
    own, srgb = (
        ImageCms.ImageCmsProfile(io.BytesIO(icc_profile(name))),
        ImageCms.createProfile("sRGB"),
    )
    intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
    stored = pictures.street()
    colours = np.random.default_rng(0).integers(0, 256, (3, 5, 3), np.uint8)
    stored.paste(Image.fromarray(colours).resize((200, 120), Image.Resampling.BILINEAR), (20, 20))
    stored.save(card.photos / "a.png", icc_profile=icc_profile(name))
    stored.save(card.photos / "untagged.png")
    seen = ImageCms.profileToProfile(stored, own, srgb, intent)
    seen.save(card.photos / "clean.png", icc_profile=None)
    card.run(method="classic")
    ours, untagged, clean = (card.preview(f"{n}.glb", "photo") for n in ("a", "untagged", "clean"))
    assert np.abs(ours - clean).mean() < 0.2 * np.abs(untagged - clean).mean()

    tagged, plain = (Canvas.load(gimp, card.photos / n, tmp_path) for n in ("a.png", "clean.png"))
    for canvas in tagged, plain:
        canvas.label()
    errors = np.abs(tagged.label_colours().astype(int) - plain.label_colours()).max(2)
    assert (errors <= 8).mean() > 0.95


def test_every_format_is_turned_upright_once(card):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    stored = pictures.street().transpose(Image.Transpose.ROTATE_90)
    pictures.street().save(card.photos / "clean.png")
    stored.save(card.photos / "a.jpg", exif=exif, quality=98, subsampling=0)
    stored.save(card.photos / "b.webp", exif=exif, lossless=True)
    stored.save(card.photos / "c.tif", exif=exif)
    card.run(method="classic")
    for photo in ("a.jpg", "b.webp", "c.tif"):
        assert_alike(card, photo)


def test_no_output_carries_exif_gps_or_a_path(card):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "private person"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"private place"
    pictures.street().save(card.photos / "a.jpg", exif=exif, comment="private note")
    for extension in ("glb", "gltf", "wrl"):
        card.run(format=extension)
    for name, path in card.files().items():
        secrets = (b"private", b"Exif\0", bytes(card.photos.parent))
        assert not [secret for secret in secrets if secret in path.read_bytes()], name


def test_a_decimal_comma_changes_no_model(card, street, tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    (tmp_path / "C.UTF-8").symlink_to("/usr/lib/locale/C.utf8")
    locale = {"LC_ALL": "", "LANG": "C.UTF-8", "LC_NUMERIC": "de_DE", "LOCPATH": str(tmp_path)}
    said = subprocess.run(["locale", "decimal_point"], env=locale, capture_output=True, check=True)
    assert said.stdout == b",\n"
    card.add("a.jpg")
    with closing(Gimp(tmp_path, env=locale)) as gimp:
        comma = Card(gimp, card.photos, tmp_path / "comma")
        for extension in ("gltf", "wrl"):
            card.run(format=extension, camera_height=1.5)
            comma.run(format=extension, camera_height=1.5)
        canvas = Canvas.load(gimp, tmp_path / "photo.png", tmp_path)
        for each in (canvas, street):
            each.label()
            each.set_horizon(150.5, 160.25)
        assert canvas.reopened().export().bytes == street.reopened().export().bytes
    assert comma.contents() == card.contents()
