// Linked into the package's command. The launcher, culet/__main__.py, is gone by the time that the
// command fails, so it leaves what it knows of the machine's driver in the environment.
#define _DEFAULT_SOURCE

#include "run.h"

#include <stdio.h>
#include <stdlib.h>

static void print_note(int status, void *note)
{
    if (status == STATUS_DEVICE)
        fprintf(stderr, "culet: %s\n", (const char *)note);
}

__attribute__((constructor)) static void keep_note(void)
{
    char *note = getenv("CULET_DRIVER_NOTE");
    if (note && *note)
        on_exit(print_note, note);
}
