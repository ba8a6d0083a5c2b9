#include "recording.h"

#include "failure.h"

#include <SDL3/SDL.h>

#include <stdlib.h>
#include <string.h>

#define MAGIC "culet-input"
#define VERSION "1"

enum { RUN_WORDS = 4 };

static const char button_letters[] = "UDLRASN"; // in the order of game_button's bits

static bool same_input(game_input a, game_input b)
{
    return a.buttons == b.buttons && a.look_x == b.look_x && a.look_y == b.look_y;
}

culet_result recording_add(recording *r, input_run run, culet_error *error)
{
    if (run.steps > RECORDING_MAX_STEPS - r->steps)
        return fail_with(error, CULET_ERROR_LIMIT, "a recording may last a day at most");
    if (r->count > 0 && same_input(r->runs[r->count - 1].input, run.input)) {
        r->runs[r->count - 1].steps += run.steps;
    } else {
        if (r->count == r->capacity) {
            size_t capacity = r->capacity * 2 + 256;
            input_run *runs = realloc(r->runs, capacity * sizeof *runs);
            if (!runs)
                return fail_out_of_memory(error);
            r->runs = runs;
            r->capacity = capacity;
        }
        r->runs[r->count++] = run;
    }
    r->steps += run.steps;
    return CULET_OK;
}

game_input recording_next(const recording *r, recording_cursor *cursor)
{
    const input_run *run = &r->runs[cursor->run];
    if (++cursor->step == run->steps)
        *cursor = (recording_cursor){.run = cursor->run + 1};
    return run->input;
}

void recording_free(recording *r)
{
    free(r->runs);
    *r = (recording){0};
}

// Counts up to one word more than it keeps.
static size_t split_words(char *line, char *words[RUN_WORDS])
{
    size_t count = 0;
    char *rest = NULL;
    for (char *word = SDL_strtok_r(line, " \t\r", &rest); word && count <= RUN_WORDS;
         word = SDL_strtok_r(NULL, " \t\r", &rest), count++)
        if (count < RUN_WORDS)
            words[count] = word;
    return count;
}

static bool parse_integer(const char *word, int32_t least, int32_t most, int32_t *value)
{
    char *end = NULL;
    long number = strtol(word, &end, 10);
    *value = (int32_t)number;
    return *end == '\0' && number >= least && number <= most;
}

static bool parse_buttons(const char *word, uint32_t *buttons)
{
    if (strcmp(word, "-") == 0)
        return true;
    for (; *word; word++) {
        const char *letter = strchr(button_letters, *word);
        if (!letter)
            return false;
        *buttons |= 1U << (letter - button_letters);
    }
    return true;
}

static culet_result parse_run(recording *r, char *line, culet_error *error)
{
    char *words[RUN_WORDS];
    size_t count = split_words(line, words);
    if (count == 0 || words[0][0] == '#')
        return CULET_OK;
    if (count != RUN_WORDS)
        return fail_with(error, CULET_ERROR_FORMAT, "expected STEPS BUTTONS LOOK_X LOOK_Y");
    int32_t steps = 0;
    game_input input = {0};
    if (!parse_integer(words[0], 1, RECORDING_MAX_STEPS, &steps))
        return fail_with(error, CULET_ERROR_FORMAT, "the steps must be a number from 1 to %d",
                         RECORDING_MAX_STEPS);
    if (!parse_buttons(words[1], &input.buttons))
        return fail_with(error, CULET_ERROR_FORMAT, "the buttons must be '-' or letters of %s",
                         button_letters);
    if (!parse_integer(words[2], -RECORDING_MAX_LOOK, RECORDING_MAX_LOOK, &input.look_x) ||
        !parse_integer(words[3], -RECORDING_MAX_LOOK, RECORDING_MAX_LOOK, &input.look_y))
        return fail_with(error, CULET_ERROR_FORMAT, "a look must be a whole number within %d of 0",
                         RECORDING_MAX_LOOK);
    return recording_add(r, (input_run){(uint32_t)steps, input}, error);
}

static culet_result parse_header(char *line, culet_error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
        line += strlen(byte_order_mark);
    char *words[RUN_WORDS];
    if (split_words(line, words) != 3 || strcmp(words[0], MAGIC) != 0)
        return fail_with(error, CULET_ERROR_FORMAT,
                         "not a recording, which starts with '" MAGIC " " VERSION " %s'",
                         game_about.name);
    if (strcmp(words[1], VERSION) != 0)
        return fail_with(error, CULET_ERROR_FORMAT,
                         "the recording is of version %s, and only " VERSION " is known", words[1]);
    if (strcmp(words[2], game_about.name) != 0)
        return fail_with(error, CULET_ERROR_FORMAT, "the recording is of another game, '%s'",
                         words[2]);
    return CULET_OK;
}

static culet_result parse_lines(recording *r, char *line, const char *path, culet_error *error)
{
    for (size_t number = 1; line; number++) {
        char *end = strchr(line, '\n');
        if (end)
            *end++ = '\0';
        culet_error cause;
        if ((number == 1 ? parse_header(line, &cause) : parse_run(r, line, &cause)) != CULET_OK)
            return fail_with(error, cause.code, "%s: line %zu: %s", path, number, cause.message);
        line = end;
    }
    return CULET_OK;
}

culet_result recording_load(recording *r, const char *path, culet_error *error)
{
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(path, &info))
        return fail_with(error, CULET_ERROR_FILE, "%s: %s", path, SDL_GetError());
    if (info.type != SDL_PATHTYPE_FILE || info.size > RECORDING_MAX_BYTES)
        return fail_with(error, CULET_ERROR_FILE, "%s: a recording is a file of up to %d MiB", path,
                         RECORDING_MAX_BYTES >> 20);
    size_t size = 0;
    char *text = SDL_LoadFile(path, &size);
    if (!text)
        return fail_with(error, CULET_ERROR_FILE, "%s: %s", path, SDL_GetError());
    culet_result result = strlen(text) == size
                              ? parse_lines(r, text, path, error)
                              : fail_with(error, CULET_ERROR_FORMAT,
                                          "%s: not a recording, which is UTF-8 text", path);
    SDL_free(text);
    return result;
}

static bool write_run(SDL_IOStream *stream, input_run run)
{
    char letters[sizeof button_letters] = "-";
    size_t count = 0;
    for (size_t i = 0; button_letters[i]; i++)
        if (run.input.buttons & (1U << i))
            letters[count++] = button_letters[i];
    return SDL_IOprintf(stream, "%u %s %d %d\n", run.steps, letters, run.input.look_x,
                        run.input.look_y) > 0;
}

culet_result recording_save(const recording *r, const char *path, culet_error *error)
{
    SDL_IOStream *stream = SDL_IOFromFile(path, "wb");
    bool written = stream && SDL_IOprintf(stream, MAGIC " " VERSION " %s\n", game_about.name) > 0;
    for (size_t i = 0; written && i < r->count; i++)
        written = write_run(stream, r->runs[i]);
    if (!stream || !SDL_CloseIO(stream) || !written)
        return fail_with(error, CULET_ERROR_FILE, "cannot write %s: %s", path, SDL_GetError());
    return CULET_OK;
}
