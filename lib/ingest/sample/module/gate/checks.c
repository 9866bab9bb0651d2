#include "checks.h"

#include <stdio.h>
#include <stdlib.h>

void gate_halt(const char *file, int line)
{
    puts("BARRIER DOWN");
    fprintf(stderr, "gate: a check failed at %s:%d\n", file, line);
    exit(EXIT_FAILURE);
}
