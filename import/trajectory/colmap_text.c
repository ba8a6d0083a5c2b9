#include "trajectory/colmap_text.h"

#include "trajectory/fields.h"
#include "trajectory/number.h"

#include <string.h>

#define BLANKS " \t"

enum { IMAGE_NUMBERS = 9 }; // before its name

// Ends the word at `*rest`, and steps to the next. "" after the last.
static char *take_word(char **rest)
{
    char *word = *rest + strspn(*rest, BLANKS), *end = word + strcspn(word, BLANKS);
    *rest = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}

static bool take_number(trajectory_reader *reader, char **rest, const char *name, double *value)
{
    return trajectory_field_number(reader, name, take_word(rest), value);
}

// Skips comments and blank lines, and the blanks at the end.
static bool read_entry(trajectory_reader *reader, trajectory_line *line)
{
    while (trajectory_read_line(reader, line)) {
        char *text = line->text + strspn(line->text, BLANKS);
        if (!*text || *text == '#')
            continue;
        for (char *last = text + strlen(text) - 1; strchr(BLANKS, *last); last--)
            *last = '\0';
        return true;
    }
    return false;
}

static bool read_camera(colmap_model *model, trajectory_reader *reader, char *rest)
{
    colmap_camera camera = {0};
    if (!take_number(reader, &rest, "CAMERA_ID", &camera.id))
        return false;
    if (!*rest)
        return trajectory_fail(reader, "MODEL is missing");
    camera.lens = trajectory_lens_named(reader, take_word(&rest));
    if (!camera.lens || !take_number(reader, &rest, "WIDTH", &camera.width) ||
        !take_number(reader, &rest, "HEIGHT", &camera.height))
        return false;
    size_t count = 0;
    for (double value; *rest && *rest != '#'; count++) {
        if (!take_number(reader, &rest, "a parameter", &value))
            return false;
        if (count < LENS_MAX_PARAMETERS)
            camera.parameters[count] = value;
    }
    if (count != camera.lens->parameters)
        return trajectory_fail(reader, "%s takes %zu parameters, not %zu", camera.lens->name,
                               camera.lens->parameters, count);
    return colmap_add_camera(model, reader, &camera);
}

bool colmap_read_text_cameras(colmap_model *model, trajectory_reader *reader)
{
    trajectory_line line;
    trajectory_begin_text(reader);
    while (read_entry(reader, &line) && trajectory_check_line(reader, &line))
        read_camera(model, reader, line.text);
    return trajectory_is_ok(reader);
}

static bool read_image(colmap_model *model, trajectory_reader *reader, char *rest)
{
    static const char *const names[] = {"QW", "QX", "QY", "QZ", "TX", "TY", "TZ"};
    colmap_image image;
    bool is_read = take_number(reader, &rest, "IMAGE_ID", &(double){0});
    for (size_t i = 0; i < 7 && is_read; i++)
        is_read = take_number(reader, &rest, names[i], &image.pose[i]);
    if (!is_read || !take_number(reader, &rest, "CAMERA_ID", &image.camera))
        return false;
    image.name = rest;
    return *rest ? colmap_add_image(model, reader, &image)
                 : trajectory_fail(reader, "NAME is missing");
}

// Scripts leave out an empty line of points, so the line after an image may be the next image.
// Points are numbers in threes, and the first four tell them from an image.
static bool has_points(const trajectory_line *line)
{
    trajectory_line copy = *line;
    char *rest = copy.text;
    size_t count = 0;
    for (; *rest && count < IMAGE_NUMBERS + 3; count++)
        if (!trajectory_parse_number(take_word(&rest), &(double){0}))
            return false;
    return count % 3 == 0;
}

bool colmap_read_text_images(colmap_model *model, trajectory_reader *reader)
{
    trajectory_line line;
    trajectory_begin_text(reader);
    for (uint64_t points_line = 0; read_entry(reader, &line);) {
        if (reader->number == points_line && has_points(&line))
            continue;
        if (trajectory_check_line(reader, &line))
            read_image(model, reader, line.text);
        points_line = reader->number + 1;
    }
    return trajectory_is_ok(reader);
}
