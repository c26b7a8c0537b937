/* Parts of a module as words for a message. Each result lives as long as `diagnostics`, and is
 * clipped if long. */
#ifndef IR_PRINT_DESCRIBE_H
#define IR_PRINT_DESCRIBE_H

#include "ir/attribute.h"
#include "ir/diagnostics/diagnostic.h"

const char *describe_type(Diagnostics *diagnostics, const Module *m, TypeId type);
/* With its sigil, as the user wrote it: `%x`, `%10`, `@"a b"`. */
const char *describe_name(Diagnostics *diagnostics, const Module *m, char sigil, Name name);
/* A name with its sigil, `!12` for a numbered node, or a constant without its type. */
const char *describe_value(Diagnostics *diagnostics, const Module *m, Value value);

const char *describe_attribute(Diagnostics *diagnostics, const Module *m, const Attr *attr);
const char *describe_effects(Diagnostics *diagnostics, const Module *m, Effects effects);
const char *describe_convention(Diagnostics *diagnostics, const Module *m, uint32_t convention);

#endif
