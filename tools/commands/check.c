/* check and roundtrip. */
#include "ir/print/print.h"
#include "tools/commands/commands.h"
#include "tools/commands/round_trip.h"

static void check_file(Job *job) {
    if (job_load(job, STAGE_VERIFY))
        job_report_findings(job);
}

Status run_check(const Inputs *inputs) {
    return jobs_run(inputs, check_file, true);
}

static void roundtrip_file(Job *job) {
    if (!job_load(job, STAGE_VERIFY))
        return;
    if (!diagnostics_count(&job->findings, SEVERITY_ERROR))
        roundtrip_module(job->module, print_module_to_buffer, &job->findings);
    job_report_findings(job);
}

Status run_roundtrip(const Inputs *inputs) {
    return jobs_run(inputs, roundtrip_file, true);
}
