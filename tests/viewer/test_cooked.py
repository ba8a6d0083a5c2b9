"""`culet view` on a scene that streams."""

import unittest

from driver import skip_without_tools, wait_until
from hills import damage_a_fine_page, write_hills
from session import ViewerTest

PLAIN = ("--size=96x64", "--shadows=off", "--ao=off", "--mode=frustum", "--two-sided")


class Cooked(ViewerTest):
    def setUp(self):
        super().setUp()
        write_hills(self.folder)
        self.culet("cook", "hills.gltf", "-o", "h.culet")

    def triangles_at_full_detail(self):
        self.culet("render", "h.culet", *PLAIN, "--stats=s.json")
        return self.frames("s.json")[0]["triangles"]

    def open(self, *options):
        self.launch("h.culet", *PLAIN, *options)
        self.viewer.wait_for("^opened h.culet: 1 object$")

    def test_it_refines_until_no_page_is_missing(self):
        full = self.triangles_at_full_detail()
        self.open()
        wait_until(lambda: self.captured("triangles") == full)
        self.press("F12", r"^saved \S*\.png$")
        self.leave()

    def test_it_stays_coarser_where_full_detail_does_not_fit(self):
        self.open("--memory=1")
        self.press("F12", r"^saved \S*\.png at --lod \S+; more detail needs more --memory$")
        self.assertTrue(0 < self.captured("triangles") < self.triangles_at_full_detail())
        self.leave()

    def test_it_names_a_damaged_page_and_draws_on(self):
        full = self.triangles_at_full_detail()
        damage_a_fine_page(self.folder / "h.culet")
        self.open()
        self.viewer.wait_for(r"^drawn coarser: .*h\.culet.*page")
        self.press("F12", r"^not saved: .*h\.culet.*page")
        self.assertTrue(0 < self.captured("triangles") < full)
        self.leave()


if __name__ == "__main__":
    skip_without_tools()
    unittest.main()
