"""The catalogues are complete, and GIMP finds them."""

import gettext
import re
import subprocess
from contextlib import closing

import pytest
from script_fu import BUILD, TOP, Gimp, SchemeError

PO = TOP / "po"
LANGUAGES = (PO / "LINGUAS").read_text().split()


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """Made afresh from the code."""
    folder = tmp_path_factory.mktemp("template")
    subprocess.run([PO / "update", folder], check=True)
    return folder / "photo-popup.pot"


def messages(path):
    return set(re.findall(r'^msgid "(.+)"$', path.read_text().replace('"\n"', ""), re.MULTILINE))


def test_the_template_matches_the_code(template):
    assert len(messages(template)) > 100
    assert messages(PO / "photo-popup.pot") == messages(template), "run ./run exec po/update"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogue_is_complete(template, language):
    catalogue = PO / f"{language}.po"
    subprocess.run(["msgcmp", catalogue, template], check=True)
    subprocess.run(["msgfmt", "--check", "--output-file=/dev/null", catalogue], check=True)


@pytest.mark.parametrize("language", ["en", *LANGUAGES])
def test_no_two_of_the_editors_controls_share_a_mnemonic(language):
    catalogue = gettext.translation(
        "photo-popup", BUILD / "po", [language], fallback=language == "en"
    )
    sources = [path for path in (TOP / "ui").glob("*.c") if path.name != "export-chooser.c"]
    labels = {
        label for path in sources for label in re.findall(r'_\("([^"]*_[^"]*)"\)', path.read_text())
    }
    keys = [
        key.lower() for label in labels for key in re.findall(r"_(\w)", catalogue.gettext(label))
    ]
    assert len(keys) > 15
    assert sorted(keys) == sorted(set(keys))


def test_it_speaks_gimps_language(tmp_path):
    subprocess.run(
        ["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True
    )
    gimp = Gimp(tmp_path, env={"LC_ALL": "de_DE.UTF-8", "LOCPATH": str(tmp_path)})
    with closing(gimp), pytest.raises(SchemeError, match="Das Bild zeigt kein Foto"):
        gimp.plug_in_photo_popup(image=gimp.gimp_image_new(64, 64, 0))
