# `make` builds the optimised build/llvet. Other targets: test, lint, conformance, fuzz, bench,
# docs, install, uninstall, dist, deb, clean. docs/development.md says what each needs.
BUILD ?= build
# linux, macos or windows
SYSTEM := $(if $(filter Darwin,$(shell uname -s)),macos,linux)
include ir/system/$(SYSTEM)/system.mk
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes
LANGUAGE = -std=c11 -fsigned-char -ffp-contract=off -pthread $(SYSTEM_FLAGS) -I. -I$(BUILD)/generated
ALL_CFLAGS = $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LIBRARIES := -lmpfr -lgmp -lmd -ljansson -lutf8proc -liberty
VERSION := $(shell sed -n 's/.*LLVET_VERSION "\(.*\)"/\1/p' tools/cli/options.h)

SOURCES := $(sort $(shell find ir lexer parser verify tools -name '*.c' ! -path 'tools/generate/*' ! -path 'ir/system/*/*') \
                  $(wildcard $(SYSTEM_FOLDERS:%=ir/system/%/*.c)))
GENERATED := $(addprefix $(BUILD)/generated/,scanner.c grammar.c grammar.h)
GENERATED_HEADERS := $(filter %.h,$(GENERATED))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(patsubst %.c,%.o,$(filter %.c,$(GENERATED)))
# All but main(), for the tests and the generators.
SHARED_OBJECTS := $(filter-out $(BUILD)/tools/main.o,$(OBJECTS))
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(SYSTEM_LIBRARIES)

# $(call need,PROGRAM) stops with advice if it is missing.
need = @command -v $(1) >/dev/null || { echo "make: this needs $(1); see README.md" >&2; exit 1; }

# Each step prints one short line. V=1 prints the commands instead, and `make -s` nothing.
ifeq ($(V),1)
step = @:
else
.SILENT:
MAKEFLAGS += --no-print-directory
step = @$(if $(findstring s,$(firstword -$(MAKEFLAGS))),:,printf '  %-6s %s\n' '$(1)' '$@')
endif

all: $(BUILD)/llvet$(EXE)

include ir/intrinsics/intrinsics.mk tools/guided.mk tools/package.mk tools/package/platforms.mk test/test.mk $(wildcard test/*/*.mk test/*/*/*.mk)
# The archive of `make dist` holds the generated lexer and parser.
ifeq ($(wildcard pregenerated),)
include lexer/scanner.mk parser/grammar.mk
else
$(GENERATED): $(BUILD)/generated/%: pregenerated/%
	@mkdir -p $(@D)
	$(call step,COPY)
	cp $< $@
endif

$(BUILD)/llvet$(EXE): $(OBJECTS)
	$(call step,LINK)
	$(LINK)

$(BUILD)/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(call step,CC)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c | $(GENERATED_HEADERS)
	$(call step,CC)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

clean:
	rm -rf $(BUILD)

.PHONY: all clean
.SECONDARY:
.DELETE_ON_ERROR:
-include $(patsubst %.o,%.d,$(OBJECTS) $(TEST_OBJECTS) $(BUILD)/tools/generate/describe.o)
