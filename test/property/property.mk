# Generated modules must pass, round-trip, survive fmt and print as LLVM prints them.
# RELEASE=23 picks the judge, and FIRST_SEED and SEEDS other modules.
FIRST_SEED ?= 0
SEEDS ?= 200

property: $(BUILD)/llvet
	python3 test/property/properties.py $< --llvm --release=$(RELEASE) --first=$(FIRST_SEED) --count=$(SEEDS)

.PHONY: property
