# The pinned build environment that `make` creates in .env when there is none.
name: culet
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake=4.4.4
  - ninja
  - pkg-config
  - python=3.12
  - pip
  - libvulkan-loader=1.4.341
  - libvulkan-headers=1.4.341
  - vulkan-validation-layers=1.4.341
  - vulkan-memory-allocator=3.3.0
  - spirv-tools
  - mesa-lavapipe=26.2.3
  - jansson=2.15.0
  - libpng
  - cmocka=2.0.1
