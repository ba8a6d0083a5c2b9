// A file for each. They leave the cleaning up, and the report of a failure, to run_finish().
#ifndef CULET_COMMANDS_H
#define CULET_COMMANDS_H

#include "run.h"

culet_result render_command(command_run *run);
culet_result view_command(command_run *run);
culet_result verify_command(command_run *run);
culet_result bench_command(command_run *run);
culet_result explain_command(command_run *run);
culet_result replay_command(command_run *run);
culet_result diff_command(command_run *run);
culet_result cook_command(command_run *run);
culet_result info_command(command_run *run);

#endif
