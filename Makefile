# Short commands over the CMake presets. See docs/building.md.

PRESET ?= default
SCENE ?= builtin:city
FUZZ_SECONDS ?= 1200
JOBS ?= $(shell nproc)

BUILD := $(patsubst build-default,build,build-$(PRESET))
CMAKE := .env/bin/cmake
ENVIRONMENT := .env/culet-stamp
PIP := .env/bin/python -m pip --quiet --disable-pip-version-check
PYTEST = VK_ADD_DRIVER_FILES="$$PWD/.env/share/vulkan/icd.d" VK_ADD_LAYER_PATH="$$PWD/build/layers" \
	build/venv/bin/pytest $(PYTEST_ARGS)
# Passed in the environment, so that neither make nor the shell reads anything into a file's name.
override SCENE := $(value SCENE)
export SCENE
PREFIX ?= /usr/local
override PREFIX := $(value PREFIX)

.PHONY: all test faults fuzz windows demo pack benchmark lint format clean lint-environment always
.PHONY: install package installable python wheel test-python test-python-quick
.DELETE_ON_ERROR:

all: $(BUILD)/build.ninja
	@$(CMAKE) --build --preset $(PRESET) --parallel $(JOBS) $(if $(TARGET),--target $(TARGET))

test: all
	@.env/bin/ctest --preset $(PRESET) --parallel $(JOBS) $(CTEST_ARGS)

faults: $(ENVIRONMENT)
	@.env/bin/python -B tests/faults/plant.py --jobs $(JOBS) $(if $(FAULT),--only "$(FAULT)")

fuzz:
	@$(MAKE) --no-print-directory PRESET=fuzz
	@tests/fuzz/run.sh build-fuzz $(FUZZ_SECONDS)

# The native build says what to compile, and makes the generated sources.
windows: all
	@tools/windows.sh $(BUILD) $(JOBS)

demo: all
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$(BUILD)/bin/culet view "$$SCENE"
else
	$(BUILD)/bin/culet verify "$$SCENE" -o $(BUILD)/demo.png
endif

# Each game goes to $(BUILD)/pack/NAME.
pack: $(BUILD)/build.ninja
	@$(CMAKE) --build --preset $(PRESET) --parallel $(JOBS) --target pack

install: export CULET_PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
install: installable
	@$(CMAKE) --install $(BUILD) --prefix "$$CULET_PREFIX"

package: installable
	@.env/bin/cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)

installable: $(BUILD)/build.ninja
	@$(CMAKE) --build --preset $(PRESET) --parallel $(JOBS) --target installable

# The package, importable from build/python.
python: $(BUILD)/build.ninja
	@$(CMAKE) --build --preset $(PRESET) --parallel $(JOBS) --target python_package

wheel: build/wheel-tools/requirements.txt
	@rm -f build/culet-*.whl
	@build/wheel-tools/bin/python -B -m hatchling build --target wheel --directory build

test-python: wheel build/venv/requirements.txt
	@$(PIP) --python build/venv install --force-reinstall --no-deps --no-index build/culet-*.whl
	@$(PYTEST)

# Without the wheel, and so without its own tests.
test-python-quick: python build/venv/requirements.txt
	@PYTHONPATH="$$PWD/build/python" $(PYTEST) --ignore tests/python/test_install.py

build/wheel-tools/requirements.txt: pyproject.toml $(ENVIRONMENT)
	@sed -n '/^requires = /s/[^"]*"\([^"]*\)"]*/\1\n/gp' $< | tools/venv.sh $(@D)

build/venv/requirements.txt: tests/python/requirements.txt $(ENVIRONMENT)
	@tools/venv.sh $(@D) <$<

# KITTENS, KIT and DUPLEX name the suite's inputs. The cases that lack theirs are skipped.
benchmark: all
	@.env/bin/python -B tools/benchmark.py measure --culet $(BUILD)/bin/culet \
		-o $(BUILD)/benchmark.json $(if $(KITTENS),--kittens "$(KITTENS)") $(if $(KIT),--kit "$(KIT)") \
		$(if $(DUPLEX),--duplex "$(DUPLEX)")
	@.env/bin/python -B tools/benchmark.py report $(BUILD)/benchmark.json

# clang-tidy needs the generated headers, hence the build.
lint: all lint-environment
	@tools/lint.sh check $(BUILD) $(JOBS)

format: lint-environment
	@tools/lint.sh format

clean:
	rm -rf build build-debug build-sanitize build-faults build-fuzz build-windows

# What was found in, or built against, an earlier environment is thrown away.
$(BUILD)/build.ninja: CMakePresets.json $(ENVIRONMENT) $(if $(CMAKE_ARGS),always)
	$(CMAKE) --preset $(PRESET) $(if $(filter $(ENVIRONMENT),$?),--fresh) $(CMAKE_ARGS)
	@$(if $(filter $(ENVIRONMENT),$?),$(CMAKE) --build --preset $(PRESET) --target clean >/dev/null)

$(ENVIRONMENT): always
	@tools/environment.sh build

lint-environment: $(ENVIRONMENT)
	@tools/environment.sh lint
