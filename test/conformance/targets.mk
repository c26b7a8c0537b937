# That each release of LLVM gives every target the data layout that llvet's table has.
TARGET_RELEASES ?= 22 23 24

compare-targets: $(BUILD)/llvet
	python3 test/conformance/compare_targets.py $< $(TARGET_RELEASES)

.PHONY: compare-targets
