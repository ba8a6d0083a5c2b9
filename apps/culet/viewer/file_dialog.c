// The desktop's dialog for choosing a file.
#include "viewer.h"

enum { DIALOG_CHOSE = 1, DIALOG_FAILED };

// It may run on any thread.
static void post_answer(void *user, const char *const *files, int filter)
{
    (void)user, (void)filter;
    if (files && !files[0])
        return;
    SDL_Event event = {.user = {.type = SDL_EVENT_USER,
                                .code = files ? DIALOG_CHOSE : DIALOG_FAILED,
                                .data1 = SDL_strdup(files ? files[0] : SDL_GetError())}};
    if (event.user.data1 && !SDL_PushEvent(&event))
        SDL_free(event.user.data1);
} // NOLINT(clang-analyzer-unix.Malloc): the event has it

void file_dialog_show(viewer *v)
{
    SDL_ShowOpenFileDialog(post_answer, NULL, v->window.sdl, NULL, 0, NULL, false);
}

void file_dialog_take(viewer *v, const SDL_UserEvent *event)
{
    char *text = event->data1;
    if (event->code == DIALOG_CHOSE)
        viewer_open(v, text);
    else
        viewer_say(v, "no file dialog, so drop a file on the window: %s", text);
    SDL_free(text);
}
