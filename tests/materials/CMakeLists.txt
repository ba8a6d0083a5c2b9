# The tests of materials.
