# That each release of LLVM agrees with llvet on every intrinsic of its table.
INTRINSIC_RELEASES ?= 22 23 24

compare-intrinsics: $(BUILD)/llvet
	python3 test/conformance/compare_intrinsics.py $< $(INTRINSIC_RELEASES)

.PHONY: compare-intrinsics
