# Bitcode beside a running LLVM: on the files of CORPUS, of which EVERY=N takes a sample.
BITCODE_RELEASES ?= 7 11 14 16 19 22 23 24
EVERY ?= 1
compare-bitcode: $(BUILD)/llvet
	python3 test/bitcode/compare.py $< --releases='$(BITCODE_RELEASES)' --every=$(EVERY) $(or $(CORPUS),test/bitcode/samples test/ir/print/instructions)
	test/bitcode/programs.sh $< 16 14 7

# The reader's seeds are small files of bitcode.
fuzz-run-bitcode: fuzzers
	mkdir -p $(BUILD)/fuzz/bitcode-seeds
	$(MAKE) $(BUILD)/llvet
	for file in test/bitcode/samples/*.base64; do base64 -d $$file >$(BUILD)/fuzz/bitcode-seeds/$${file##*/}.bc; done
	for file in test/ir/print/*/*.ll; do \
	    $(BUILD)/llvet print --bitcode $$(grep -om1 -e '--llvm=[0-9]*' $$file) $$file -o $(BUILD)/fuzz/bitcode-seeds/$${file##*/}.bc 2>/dev/null || :; done
	test/fuzz/run.sh $(BUILD)/fuzz/fuzz-bitcode $(BUILD)/fuzz/bitcode-seeds $(BUILD)/fuzz/runs -max_len=4096 $(FUZZ_OPTIONS)

.PHONY: compare-bitcode
