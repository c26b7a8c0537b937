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

# $(call make_for,PLATFORM) runs this makefile for that platform, in a build folder of its own. The
# flags are the platform's own, unless they are given on the command line.
make_for = $(MAKE) -f Makefile PLATFORM=$(1) BUILD=$(BUILD)/$(1) $($(1)_TOOLS)
ifdef PLATFORM
SYSTEM_FLAGS += -isystem $(BUILD)/libraries/include
SYSTEM_LIBRARIES += -s
LIBRARIES := $(BUILD)/libraries/libraries.a -lm
else
$(PLATFORMS): %: $(BUILD)/%/libraries/libraries.a
	+$(call make_for,$@)
endif

.PHONY: $(PLATFORMS)
