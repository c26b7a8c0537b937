# mingw-w64's own printf and strtod are those of C99, and the records are packed as on Linux.
SYSTEM_FOLDERS := windows generic
SYSTEM_FLAGS := -D_GNU_SOURCE -D__printf__=__gnu_printf__ -mno-ms-bitfields
SYSTEM_LIBRARIES := -lbcrypt -Wl,--stack,0x1000000
CFLAGS ?= -O2 -flto=auto
LDFLAGS ?= -static
