/* Keeps every size and offset in memory as it is, while the data layout changes. */
#ifndef IR_TRANSFORM_CONVERT_LAYOUT_PADDING_H
#define IR_TRANSFORM_CONVERT_LAYOUT_PADDING_H

#include "ir/transform/convert/converter.h"

/* Measures all types anew, under a valid layout. */
void measure_under(Module *m, StrId layout);

/* Measures the module under another layout. Wherever a type that this moves describes memory, a
 * padded one takes its place. Returns whether the module needed any change. */
bool keep_places_under(Converter *c, StrId layout);

#endif
