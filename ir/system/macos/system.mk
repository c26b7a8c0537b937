# macOS has no static linking. Its compiler does not look where Homebrew puts libraries, and
# Homebrew keeps Bison and libiberty, which is part of binutils, apart from the others.
SYSTEM_FOLDERS := posix macos generic
SYSTEM_FLAGS := -D_DARWIN_C_SOURCE -Dst_mtim=st_mtimespec
CFLAGS ?= -O2
BREW := $(shell brew --prefix 2>/dev/null)
ifneq ($(BREW),)
SYSTEM_FLAGS += -isystem $(BREW)/include -isystem $(BREW)/opt/binutils/include
SYSTEM_LIBRARIES := -L$(BREW)/lib -L$(BREW)/opt/binutils/lib
export PATH := $(BREW)/opt/bison/bin:$(PATH)
endif
