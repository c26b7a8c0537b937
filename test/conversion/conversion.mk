# The tables of docs/conversion.md, and the tests of conversion that need LLVM.
$(BUILD)/describe-conversion: $(BUILD)/tools/generate/conversion.o $(SHARED_OBJECTS)
	$(call step,LINK)
	$(LINK)

# All that follows the page's marker is generated.
$(BUILD)/conversion.md: $(BUILD)/describe-conversion docs/conversion.md
	{ sed '/^<!-- generated/q' docs/conversion.md; $<; } >$@

docs: conversion-page
conversion-page: $(BUILD)/conversion.md
	cp $< docs/conversion.md

lint: conversion-page-is-current
conversion-page-is-current: $(BUILD)/conversion.md
	diff -u docs/conversion.md $<

EXPANSION_RELEASES ?= 7 8 9 10 11 12 13 14 15 16

# That each release on PATH takes what the cases convert to, and that converted programs run.
# Without MAKEFLAGS, rustc does not try to join the job server of make.
conversion: $(BUILD)/llvet
	python3 test/conversion/cases.py --judge $<
	python3 test/conversion/processors.py $<
	python3 test/conversion/expansions.py $< $(EXPANSION_RELEASES)
	MAKEFLAGS= python3 test/conversion/programs.py --cache=$(BUILD)/conversion-cache $(CONVERSION_OPTIONS) $<

# The part of it that CI runs: the newest clang, the releases that CI has, and the quickest other compilers.
conversion-quick: CONVERSION_OPTIONS = --clang=24 --to=16 --to=19 --to=22 --to=23 --csmith=0 --only='clang-|ldc2'
conversion-quick: EXPANSION_RELEASES = 7 14
conversion-quick: conversion
	MAKEFLAGS= python3 test/conversion/programs.py --cache=$(BUILD)/conversion-cache --clang=23 --to=7 --to=11 --to=14 --csmith=9 \
		--only='^(pointers|classes).*x86_64-linux|halves|rustc, optimized|csmith' $(BUILD)/llvet

# That libnvvm, whose path is LIBNVVM, compiles converted CUDA kernels.
LIBNVVM ?= libnvvm.so
conversion-nvvm: $(BUILD)/llvet
	python3 test/conversion/nvvm.py --library=$(LIBNVVM) $<

.PHONY: conversion-nvvm conversion conversion-quick conversion-page conversion-page-is-current
-include $(BUILD)/tools/generate/conversion.d
