# mingw-w64's own printf and strtod are those of C99, and the records are packed as on Linux. Its
# isnan and isfinite would warn of a conversion that they do not make.
SYSTEM_FOLDERS := windows generic
EXE := .exe
SYSTEM_FLAGS := -D_WIN32_WINNT=0x0A00 -D_GNU_SOURCE -D__printf__=__gnu_printf__ -mno-ms-bitfields -Wno-float-conversion
SYSTEM_LIBRARIES := -lbcrypt -Wl,--stack,0x1000000
LDFLAGS ?= -static
