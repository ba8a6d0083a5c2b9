# The tests of antialiasing.
