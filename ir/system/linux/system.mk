SYSTEM_FOLDERS := posix linux
SYSTEM_FLAGS := -D_GNU_SOURCE
CFLAGS ?= -O2 -flto=auto
# Loading shared libraries would take as long as checking a small file. `make LDFLAGS=` uses them.
# A static program has a fixed address, which the link-time optimiser may use.
LDFLAGS ?= -static -fno-pie
