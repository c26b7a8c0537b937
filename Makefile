# `make` builds the optimised build/llvet.
BUILD ?= build
CFLAGS ?= -O2
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes
ALL_CFLAGS = -std=c11 -D_GNU_SOURCE -pthread -I. -I$(BUILD)/generated $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LIBRARIES := -lmpfr -lgmp -lmd -ljansson

LIBRARY_SOURCES := $(sort $(shell find ir lexer parser verify -name '*.c'))
TOOL_SOURCES := $(wildcard tools/*.c tools/commands/*.c)
GENERATED_SOURCES := $(patsubst lexer/%.re,$(BUILD)/generated/%.c,$(wildcard lexer/*.re)) \
                     $(patsubst parser/%.y,$(BUILD)/generated/%.c,$(wildcard parser/*.y))
GENERATED_HEADERS := $(patsubst parser/%.y,$(BUILD)/generated/%.h,$(wildcard parser/*.y))
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o) $(GENERATED_SOURCES:.c=.o)
TOOL_OBJECTS := $(TOOL_SOURCES:%.c=$(BUILD)/%.o)

all: $(BUILD)/llvet

# A folder's own rules. They may add to GENERATED_HEADERS.
include $(wildcard */*.mk)

$(BUILD)/llvet: $(TOOL_OBJECTS) $(LIBRARY_OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c | $(GENERATED_HEADERS)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.c: lexer/%.re
	@mkdir -p $(@D)
	re2c -W --no-generation-date -o $@ $<

$(BUILD)/generated/%.c $(BUILD)/generated/%.h: parser/%.y
	@mkdir -p $(@D)
	bison -Wall --header=$(BUILD)/generated/$*.h -o $(BUILD)/generated/$*.c $<

.SECONDARY:
-include $(LIBRARY_OBJECTS:.o=.d) $(TOOL_OBJECTS:.o=.d)
