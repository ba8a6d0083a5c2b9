# The formats other than glTF.
