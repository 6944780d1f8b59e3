"""The pretrained models, each at the revision that the shipped files learned from."""

from typing import NamedTuple

from torch import Tensor


class Pretrained(NamedTuple):
    name: str
    revision: str

    def weights(self) -> dict[str, Tensor]:
        # Imported here, so that the tests need only PyTorch.
        from huggingface_hub import hf_hub_download
        from safetensors.torch import load_file

        return load_file(hf_hub_download(self.name, "model.safetensors", revision=self.revision))


DETR = Pretrained("facebook/detr-resnet-50", "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b")
DINO_BASE = Pretrained("facebook/dinov2-base", "f9e44c814b77203eaa57a6bdbbd535f21ede1415")
DINO_SMALL = Pretrained("facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056")
DPT = Pretrained("Intel/dpt-large", "bc15f29aa3a80d532f2ed650b5e16ac48d8958f9")
MOBILENET = Pretrained(
    "timm/mobilenetv3_large_100.ra_in1k", "96f46a1c52932f27492dff66c72378eb99b443a7"
)
SAM = Pretrained("facebook/sam2.1-hiera-tiny", "de431c4043854a71d8101e17995dfe596bf101a5")
