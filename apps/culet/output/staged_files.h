// The files of a run are written under temporary names, and take their own only once the run has
// succeeded. An interrupt removes them, which is why there is one list for the whole process.
// Several threads may stage files at once, but none during a commit or a discard.
#ifndef CULET_STAGED_FILES_H
#define CULET_STAGED_FILES_H

#include <culet/culet.h>

#include <stdio.h>

// Returns false, with errno set, if the stream fails.
typedef bool file_writer(FILE *stream, const void *content);

// Fails as staging the file would, and leaves nothing behind.
culet_result staged_files_check(const char *path, culet_error *error);

// A device, a pipe or a standard stream cannot be replaced, so it is written at once.
bool is_written_at_once(const char *path);

culet_result staged_files_add(const char *path, file_writer *write, const void *content,
                              culet_error *error);

// The same in two halves, for a file that is written bit by bit. Closing takes the file back and
// fails, with errno as the cause, unless all was `written`.
culet_result staged_files_open(const char *path, FILE **stream, culet_error *error);
culet_result staged_files_close(const char *path, FILE *stream, bool written, culet_error *error);

// The same for culet_model_cook(), which takes a name. `*temporary` is for the caller to free.
culet_result staged_files_reserve(const char *path, char **temporary, culet_error *error);

// Takes back the latest file that was staged for this path, if there is one.
void staged_files_withdraw(const char *path);

// Writes at once, under the first name that is neither taken nor staged, of those that a number
// from 1 in place of the pattern's %d gives. `*name` is for the caller to free, after a failure
// too.
culet_result write_new_file(const char *pattern, file_writer *write, const void *content,
                            char **name, culet_error *error);

// Each empties the list. A commit changes all files or none, though a rename fail or a signal come.
culet_result staged_files_commit(culet_error *error);
void staged_files_discard(void);

#endif
