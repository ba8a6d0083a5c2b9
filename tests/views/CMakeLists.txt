# What a view draws of the scene.
