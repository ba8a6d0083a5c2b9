# The tests of occlusion.
