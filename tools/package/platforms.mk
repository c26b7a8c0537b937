# The programs for other platforms, and the packages for pip, npm and VS Code. docs/installing.md says
# what each needs.
PLATFORMS := windows linux-arm64 macos
SOURCE_PACKAGES := gmp mpfr4 jansson utf8proc libiberty libmd xxhash check
DEBIAN := $(BUILD)/debian-sources
ZIG ?= zig

windows_TOOLS := SYSTEM=windows CC=x86_64-w64-mingw32-gcc AR=x86_64-w64-mingw32-ar
linux-arm64_TOOLS := SYSTEM=linux CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar
macos_TOOLS := SYSTEM=macos CC='$(ZIG) cc -target aarch64-macos.11.0' AR='$(ZIG) ar'
windows_COMPILER := x86_64-w64-mingw32-gcc
linux-arm64_COMPILER := aarch64-linux-gnu-gcc
macos_COMPILER := $(ZIG)

$(DEBIAN)/unpacked: tools/package/debian-sources.sh
	$(call need,dpkg-source)
	$(call step,FETCH)
	$< $(@D) $(SOURCE_PACKAGES)
	$(MAKE) -f tools/package/libraries.mk FROM=$(@D) tables
	touch $@

libraries_for = $(MAKE) -f tools/package/libraries.mk FROM=$(DEBIAN) OUT=$(BUILD)/$(1)/libraries $($(1)_TOOLS)
$(BUILD)/%/libraries/libraries.a: tools/package/libraries.mk $(DEBIAN)/unpacked
	$(call need,$($*_COMPILER))
	$(call step,LIBS)
	+$(call libraries_for,$*)
	touch $@

# $(call make_for,PLATFORM) runs this makefile for that platform, in a build folder of its own.
# Without link-time optimisation, the program and its tests share their compiled code.
PLATFORM_CFLAGS ?= -O2
make_for = $(MAKE) -f Makefile PLATFORM=$(1) BUILD=$(BUILD)/$(1) CFLAGS='$(PLATFORM_CFLAGS)' $($(1)_TOOLS)
ifdef PLATFORM
SYSTEM_FLAGS += -isystem $(BUILD)/libraries/include
SYSTEM_LIBRARIES += -s
LIBRARIES := $(BUILD)/libraries/libraries.a -lm
else
$(PLATFORMS): %: $(BUILD)/%/libraries/libraries.a
	+$(call make_for,$@)
endif

# The packages hold this machine's program, and that of each other platform that has been built.
program_of = $(BUILD)/$(1)/llvet$(if $(filter windows,$(1)),.exe)
BUILT := $(foreach one,$(PLATFORMS),$(if $(wildcard $(call program_of,$(one)))$(filter $(one),$(MAKECMDGOALS)),$(one)))
EXTENSION := $(BUILD)/vscode

# This machine's is the profile-guided one, unless PROGRAM is given. That choice may change, so it is always copied.
.PHONY: $(BUILD)/packages/llvet
$(BUILD)/packages/llvet: $(if $(filter command line,$(origin PROGRAM)),$(PROGRAM),$(BUILD)/guided/llvet)
	@mkdir -p $(@D)
	strip -o $@ $<

wheel npm vsix: $(BUILD)/packages/llvet $(BUILT)
	$(call need,python3)
	python3 tools/package/archives.py $@ $(VERSION) $(BUILD) host=$< $(foreach one,$(BUILT),$(one)=$(call program_of,$(one)))

vsix: $(EXTENSION)/node_modules/.package-lock.json $(EXTENSION)/words
$(EXTENSION)/node_modules/.package-lock.json: $(addprefix tools/package/vscode/,package.json package-lock.json)
	$(call need,npm)
	$(call step,FETCH)
	mkdir -p $(EXTENSION)
	cp $^ $(EXTENSION)
	cd $(EXTENSION) && npm ci --silent --ignore-scripts --no-audit --no-fund

$(EXTENSION)/words: $(BUILD)/describe
	@mkdir -p $(@D)
	$< words >$@

.PHONY: $(PLATFORMS) wheel npm vsix
