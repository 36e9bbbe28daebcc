from itertools import product

import pytest
import zxingcpp
from PIL import Image

from tools.harness.picture import render


@pytest.mark.parametrize(
    ("flags", "env", "size"),
    [((), {}, (80, 24)), ((), {"NO_COLOR": "1"}, (80, 24)), (("--ascii",), {}, (116, 40))],
    ids=["colour", "no colour", "ascii"],
)
def test_the_code_scans_from_a_picture_of_a_dark_terminal_and_a_light_one_with_gaps_between_rows(
    lan, tmp_path, flags, env, size
):
    [ann] = lan.add("Ann")
    # The longest that an address can be.
    ann.move_to("192.168.100.100")
    ann.env |= env
    terminal = ann.open("host", "--phones", *flags, size=size)
    invitation = terminal.see(r"192.168.100.100:29998.*\n.*type the invitation.*\n.* (\w{4}) (\w{4}) ")
    for (paper, ink), gap in product((("000000", "d0d0d0"), ("ffffff", "000000")), (0, 0.11, 0.17, 0.25)):
        render(terminal.screen, tmp_path / "code.png", None, paper, ink, gap)
        found = zxingcpp.read_barcodes(Image.open(tmp_path / "code.png").convert("L"), try_invert=False)
        assert [each.text for each in found] == [
            f"http://192.168.100.100:29998/#{invitation[1]}{invitation[2]}"
        ]
