# The tests of environment.
