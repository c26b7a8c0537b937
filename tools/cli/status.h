/* The program's exit statuses. */
#ifndef TOOLS_CLI_STATUS_H
#define TOOLS_CLI_STATUS_H

typedef enum { EXIT_CLEAN, EXIT_FINDINGS, EXIT_TROUBLE } Status;

static inline Status status_worst(Status a, Status b) {
    return a > b ? a : b;
}

#endif
