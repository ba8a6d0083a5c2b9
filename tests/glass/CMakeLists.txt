# The tests of glass.
