# A short front for CMake. Each target installs the Debian packages that it needs, and says which.
BUILD ?= build
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
CONFIGURE = cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
COMPILE = cmake --build $(BUILD) --parallel $(JOBS)
# Debian's, which has its NumPy.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
WITH_PYTHON = -DBEEBWORLD_PYTHON=ON -DPython3_EXECUTABLE=$(shell command -v $(PYTHON))
SANITIZE = -DCMAKE_C_COMPILER=clang-22 -DCMAKE_BUILD_TYPE=Sanitize
MAKEFLAGS += --no-print-directory

.PHONY: all run test python test-python schemas digests sandbox test-sandbox pictures sanitize fuzz mutants rare-cases signatures platforms deb test-packages bench lint clean

all:
	@tools/packages build
	@$(CONFIGURE) -DBEEBWORLD_TESTS=OFF
	@$(COMPILE)

run: all
	@echo
	@echo "A boulder falls down one of Exile's shafts. A tile is 256 across, and gravity adds 1 to vy."
	@echo
	$(BUILD)/beebworld run boulder-shaft --ticks 8
	@$(BUILD)/beebworld run boulder-shaft --trace none --png $(BUILD)/boulder-shaft.png
	@echo
	@echo "The whole fall is drawn in $(BUILD)/boulder-shaft.png. To see why it moves as it does, try:"
	@echo "    $(BUILD)/beebworld run boulder-shaft --ticks 3 --explain"

test:
	@tools/packages build test
	@$(CONFIGURE) -DBEEBWORLD_TESTS=ON
	@$(COMPILE)
	@ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure
	@grep -ih '^skipped:' $(BUILD)/Testing/Temporary/LastTest.log | sort -u

schemas:
	@tools/packages build test
	@$(CONFIGURE) -DBEEBWORLD_TESTS=ON
	@$(COMPILE) --target schemas

# Records the digests in tests/digests again, after an intended change of results.
digests:
	@tools/packages build test
	@$(CONFIGURE) -DBEEBWORLD_TESTS=ON
	@$(COMPILE)
	@BEEBWORLD_RECORD_DIGESTS=1 ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure

web/node_modules: web/package-lock.json
	@tools/packages sandbox
	cd web && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

sandbox: web/node_modules
	@tools/packages build sandbox
	@cmake -S web -B $(BUILD)/wasm --log-level=WARNING $(CMAKE_FLAGS)
	@cmake --build $(BUILD)/wasm --parallel $(JOBS)
	@cd web && npm run --silent build -- $(abspath $(BUILD))

test-sandbox: all sandbox
	@tools/packages browser
	cd web && BEEBWORLD_BUILD=$(abspath $(BUILD)) npm run --silent test

python:
	@tools/packages build python
	@$(PYTHON) python/backend.py $(BUILD)

test-python: all python
	@tools/packages test-python
	@tests/python/run $(BUILD)

# Draws the manual's pictures again, in docs/.
pictures: all
	@tools/packages conformance
	@tools/draw_pictures.py $(BUILD)/beebworld

sanitize:
	@tools/packages sanitize
	@$(MAKE) test BUILD=$(BUILD)/sanitize CMAKE_FLAGS="$(CMAKE_FLAGS) $(SANITIZE)"

# Runs each target for FUZZ_SECONDS; 0 is the short run of CI. FUZZ_TARGETS may name some of them.
FUZZ_SECONDS ?= 600
fuzz:
	@tools/packages build test sanitize
	@cmake -S . -B $(BUILD)/sanitize --log-level=WARNING $(CMAKE_FLAGS) $(SANITIZE)
	@cmake --build $(BUILD)/sanitize --parallel $(JOBS) --target fuzzers
	@fuzz/run $(BUILD)/sanitize $(FUZZ_SECONDS) $(FUZZ_TARGETS)

# Not in CI. MUTANTS takes the options of tools/mutants.py, such as --seed 7 --count 200.
mutants:
	@tools/packages build test conformance
	@python3 tools/mutants.py $(BUILD)/mutants $(MUTANTS)

# After a change to Elite's addresses. BEEBWORLD_GAME must name the six reference releases.
signatures: all
	@$(BUILD)/generate_signatures >$(BUILD)/signature_table.h
	mv $(BUILD)/signature_table.h src/original/loader/elite/signature_table.h

# Not in CI. RARE is a recording and how many cases to search, such as "elite-flight 100000".
rare-cases:
	@tools/packages build test sanitize
	@cmake -S . -B $(BUILD)/rare --log-level=WARNING -DCMAKE_C_COMPILER=clang-22 -DCMAKE_BUILD_TYPE=Rare
	@cmake --build $(BUILD)/rare --parallel $(JOBS) --target rare_cases
	@$(BUILD)/rare/tools/rare_cases tests/recorded $(RARE)

platforms:
	@tools/packages build platforms windows
	@tests/platforms/run $(BUILD)

deb: all sandbox
	@tools/packages deb
	@cd $(BUILD) && rm -f beebworld_*.deb && cpack

test-packages: deb
	@tools/packages examples
	@tests/packaging/run $(BUILD)

bench: sandbox
	@tools/packages build bench python
	@$(CONFIGURE) $(WITH_PYTHON)
	@$(COMPILE) --target beebworld beebworld_bench beebworld_python bench_python_baseline bench_segments
	@PYTHONPATH=$(BUILD)/python $(PYTHON) -B bench/emulator/benchmark.py $(BUILD)/beebworld $(BUILD)/bench/libbench_segments.so
	@$(BUILD)/bench/beebworld_bench
	@PYTHONPATH=$(BUILD)/python $(PYTHON) bench/python/overhead.py $(BUILD)/bench/libbench_python_baseline.so
	@$(PYTHON) -B bench/features/command_features.py $(BUILD)/beebworld
	@PYTHONPATH=$(BUILD)/python $(PYTHON) -B bench/features/python_features.py
	@node web/bench.ts $(BUILD)

lint: all web/node_modules
	@tools/packages test examples bench python
	@$(CONFIGURE) -DBEEBWORLD_TESTS=ON $(WITH_PYTHON)
	@tools/lint $(BUILD)

clean:
	rm -rf $(BUILD)
