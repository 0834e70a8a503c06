import io

import numpy as np
import pytest
from PIL import Image

from pcg.formats.png import encoded


@pytest.mark.parametrize("shades", [2, 256])
@pytest.mark.parametrize("shape", [(1, 1, 3), (70, 93, 3), (70, 93, 4), (70, 93)])
def test_every_pixel_is_kept(shape, shades):
    pixels = np.random.default_rng(0).integers(shades, size=shape, dtype=np.uint8)
    data = encoded(Image.fromarray(pixels))
    Image.open(io.BytesIO(data)).verify()
    assert np.array_equal(Image.open(io.BytesIO(data)), pixels)
