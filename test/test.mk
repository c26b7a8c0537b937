# Tests, lints, fuzzing and the benchmark.
TEST_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(addsuffix /*.c,$(addprefix test/,runner ir lexer parser verify tools))))
C_FILES = $(shell find ir lexer parser verify tools test -name '*.[ch]' ! -path '*programs/*' ! -path 'test/bench/sources/*')
FUZZ_TARGETS := check roundtrip fmt wall convert parallel parts bitcode
CLANG_FORMAT ?= clang-format-14
CLANG_TIDY ?= clang-tidy-14
# The static analyser's own budget for a function would make the lint take a quarter of an hour.
ANALYZER_BUDGET ?= -Xclang -analyzer-config -Xclang max-nodes=30000
FUZZ_CC ?= clang-22
FUZZ_OPTIONS ?= -max_total_time=600
# Tracing comparisons and the depth of the stack would halve the speed, and the seeds hold the words.
# The table of addresses serves only statistics, and libFuzzer would walk all of it for each new input.
FUZZ_COVERAGE := -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls,pc-table
SANITIZERS := -O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all

$(TEST_OBJECTS): WARNINGS := -Wall -Wextra
$(BUILD)/run-tests: LDFLAGS :=
$(BUILD)/run-tests: LIBRARIES += $(shell pkg-config --libs check)
$(BUILD)/run-tests: $(TEST_OBJECTS) $(SHARED_OBJECTS)
	$(call step,LINK)
	$(LINK)

test: $(BUILD)/run-tests $(BUILD)/llvet
	LLVET=$(abspath $(BUILD)/llvet) $<

# That LLVM agrees with what the tests expect, and with llvet on compiler output; or, with CORPUS=DIR,
# on the files of that directory. RELEASE=23 picks the reference.
RELEASE ?= 22
conformance: $(BUILD)/llvet
ifdef CORPUS
	python3 test/conformance/corpus.py $< $(RELEASE) '$(CORPUS)' $(ALLOWED)
else
	python3 test/conformance/suite.py $< $(RELEASE)
endif

# That llvet, without --llvm, finds the release that trying all of them would find.
release-choice: $(BUILD)/llvet
	python3 test/conformance/release_choice.py $< '$(CORPUS)'

# One process for all tests, because each process writes the counts of every object when it ends.
coverage:
	mkdir -p $(BUILD)/coverage
	find $(BUILD)/coverage -name '*.gcda' -delete
	CK_FORK=no $(MAKE) test BUILD=$(BUILD)/coverage CC=gcc LDFLAGS= CFLAGS='-O0 --coverage -fprofile-update=atomic'
	python3 test/coverage.py $(BUILD)/coverage

lint: $(BUILD)/describe
	$(CLANG_FORMAT) --dry-run -Werror $(C_FILES)
	flake8 --max-line-length=150 test tools
	mypy --strict --cache-dir=$(BUILD)/mypy tools/generate/*.py tools/package/*.py
	$< rules | diff -u docs/rules.md -
	printf '%s\n' $(filter %.c,$(C_FILES)) | grep -v '/windows/\|/macos/' | xargs -P$$(nproc) -I{} $(CLANG_TIDY) --quiet {} -- \
	    $(LANGUAGE) -fno-caret-diagnostics $(ANALYZER_BUDGET)

$(BUILD)/fuzz-%: $(BUILD)/test/fuzz/%.o $(BUILD)/test/fuzz/input.o $(BUILD)/test/parser/parse_modes.o $(SHARED_OBJECTS)
	$(call step,LINK)
	$(LINK) -fsanitize=fuzzer

-include $(wildcard $(BUILD)/test/fuzz/*.d)

# The tests under the sanitizers share the fuzzers' objects.
make_sanitized = $(MAKE) BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) LDFLAGS= CFLAGS='$(SANITIZERS) $(FUZZ_COVERAGE)'
sanitized-test:
	+$(make_sanitized) test

fuzzers:
	+$(make_sanitized) $(FUZZ_TARGETS:%=$(BUILD)/fuzz/fuzz-%)
	python3 test/fuzz/seeds.py $(BUILD)/fuzz/seeds

fuzz: $(FUZZ_TARGETS:%=fuzz-run-%)
fuzz-run-%: fuzzers
	test/fuzz/run.sh $(BUILD)/fuzz/fuzz-$* $(BUILD)/fuzz/seeds $(BUILD)/fuzz/runs $(FUZZ_OPTIONS)

workloads:
	test/bench/workloads.sh $(BUILD)/workloads

# The commit whose instructions and page faults are the yardstick.
BASELINE ?= 4e1cbf2
BASELINE_PROGRAM ?= $(BUILD)/baseline-$(BASELINE)/build/llvet
$(BUILD)/baseline-%/build/llvet:
	mkdir -p $(BUILD)/baseline-$*
	git archive $* | tar -x -C $(BUILD)/baseline-$*
	$(MAKE) -C $(BUILD)/baseline-$* BUILD=build

bench: $(BUILD)/llvet $(BASELINE_PROGRAM) workloads
	$(call need,valgrind)
	python3 test/bench/ratios.py $< $(BASELINE_PROGRAM) $(BUILD)/workloads docs/performance.svg

bench-guided: guided $(BASELINE_PROGRAM) workloads
	$(call need,valgrind)
	python3 test/bench/ratios.py $(GUIDED)/llvet $(BASELINE_PROGRAM) $(BUILD)/workloads $(GUIDED)/performance.svg

growth: $(BUILD)/llvet workloads
	python3 test/bench/growth.py $< $(BUILD)/workloads $(GROWTH)

.PHONY: test conformance release-choice coverage lint sanitized-test fuzzers fuzz workloads bench bench-guided growth
