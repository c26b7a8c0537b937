/* The inputs that are not text: bitcode, and the formats that are mistaken for IR. */
#ifndef TOOLS_CLI_BINARY_H
#define TOOLS_CLI_BINARY_H

#include "tools/cli/job.h"

/* An object file, an archive or a compressed file becomes an empty source with a diagnostic. */
void job_refuse_container(Job *job);

/* Does nothing unless the job has read bitcode. That becomes the text that `print --no-verify`
 * writes for it, or an empty source with diagnostics. But if `may_stay` and `stage` finds nothing to
 * show, it is not printed: the job gets its module, whose locations are of no use. */
void job_decode(Job *job, Stage stage, bool may_stay);

#endif
