/* The old place of this header. */
#include "verify/attributes/attributes.h"
