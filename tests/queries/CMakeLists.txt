# Cameras, picking and counting.
