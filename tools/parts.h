/* The options of print that work on a part of a module: --function, --strip-debug and --fragment.
 */
#ifndef TOOLS_PARTS_H
#define TOOLS_PARTS_H

#include "tools/cli/job.h"

/* Applies them to the job's module, which has no error. `is_converted` says that a conversion
 * follows. After a status other than EXIT_CLEAN, the job's outcome says why. */
Status job_take_parts(Job *job, bool is_converted);

#endif
