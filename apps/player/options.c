#include "options.h"

#include "failure.h"
#include "game.h"

#include <string.h>

enum { MAX_SPEED = 1000000 };

static culet_result read_size(const char *text, player_options *options, culet_error *error)
{
    uint64_t sides[2];
    if (!parse_whole_numbers(text, 'x', 2, sides) || sides[0] < 1 || sides[1] < 1 ||
        sides[0] > CULET_MAX_VIEW_SIZE || sides[1] > CULET_MAX_VIEW_SIZE)
        return fail_with(error, CULET_ERROR_ARGUMENT,
                         "--size takes WIDTHxHEIGHT, each from 1 to %d, not '%s'",
                         CULET_MAX_VIEW_SIZE, text);
    options->width = (uint32_t)sides[0];
    options->height = (uint32_t)sides[1];
    return CULET_OK;
}

static culet_result read_speed(const char *text, player_options *options, culet_error *error)
{
    uint64_t speed = 0;
    if (!options->play)
        return fail_with(error, CULET_ERROR_ARGUMENT, "--speed needs --play");
    if (!parse_whole_numbers(text, ',', 1, &speed) || speed < 1 || speed > MAX_SPEED)
        return fail_with(error, CULET_ERROR_ARGUMENT,
                         "--speed takes a number from 1 to %d, not '%s'", MAX_SPEED, text);
    options->speed = (uint32_t)speed;
    return CULET_OK;
}

culet_result player_read_options(int argc, char **argv, player_options *options, culet_error *error)
{
    *options = (player_options){0};
    const char *size = "1280x720";
    const char *speed = NULL;
    const struct {
        const char *name;
        const char **value;
        bool *flag;
    } known[] = {
        {"--record", .value = &options->record},
        {"--play", .value = &options->play},
        {"--speed", .value = &speed},
        {"--screenshot", .value = &options->screenshot},
        {"--size", .value = &size},
        {"--device", .value = &options->device},
        {"--validate", .flag = &options->validate},
        {"--help", .flag = &options->help},
    };
    const size_t known_count = sizeof known / sizeof *known;
    for (int i = 1; i < argc; i++) {
        size_t k = 0;
        while (k < known_count && strcmp(argv[i], known[k].name) != 0)
            k++;
        if (k == known_count)
            return fail_with(error, CULET_ERROR_ARGUMENT, "unknown option '%s'; see --help",
                             argv[i]);
        if (known[k].flag)
            *known[k].flag = true;
        else if (++i < argc)
            *known[k].value = argv[i];
        else
            return fail_with(error, CULET_ERROR_ARGUMENT, "%s needs a value", known[k].name);
    }
    RETURN_IF_FAILED(read_size(size, options, error));
    return speed ? read_speed(speed, options, error) : CULET_OK;
}

void player_print_help(void)
{
    printf("%s\n\nUsage: %s [OPTION]...\n\n"
           "  --record FILE          write the input of this run to a file\n"
           "  --play FILE            play a recorded input, print the outcome and leave\n"
           "  --speed N              with --play: run N steps in each frame, whatever the clock\n"
           "  --screenshot FILE.png  save the last frame on leaving\n"
           "  --size WIDTHxHEIGHT    of the window (1280x720)\n"
           "  --device NAME          an index or part of a name (the best)\n"
           "  --validate             run Vulkan validation, and fail if it says anything\n\n"
           "Controls:\n%s  Escape              leave\n",
           game_about.title, game_about.name, game_about.controls);
}
