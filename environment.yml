# What `make` installs in .env. The Slang compiler is pinned in tools/environment.sh.
name: culet
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake=4.4.4
  - ninja=1.13.2
  - pkg-config=0.29.2
  - python=3.12.15
  - pip=26.2.1
  - libvulkan-loader=1.4.341
  - libvulkan-headers=1.4.341
  - vulkan-validation-layers=1.4.341
  - vulkan-memory-allocator=3.3.0
  - spirv-tools=2026.4
  - mesa-lavapipe=26.2.3
  - jansson=2.15.0
  - meshoptimizer=1.0.1
  - libdeflate=1.25
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  - libwebp-base=1.6.0
  - draco=1.5.7
  - assimp=6.0.5
  - miniz=3.1.1
  - openexr=3.4.15
  - dlpack=1.3
  - freetype=2.14.3
  - font-ttf-source-code-pro=2.038
  - sdl3=3.4.12
  - cmocka=2.0.1
