/* The 64-bit numbers by which summaries, probes and CFI name a function. */
#ifndef IR_NUMBERS_GUID_H
#define IR_NUMBERS_GUID_H

#include "ir/support/text.h"

/* The low half of the text's MD5 digest. */
uint64_t guid_of_text(Text text);
/* The same without a first byte \01, which only turns mangling off. */
uint64_t guid_of_symbol(Text name);

#endif
