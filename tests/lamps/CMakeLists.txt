# The tests of lamps.
