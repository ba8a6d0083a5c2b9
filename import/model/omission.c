#include "model/omission.h"

#include "base/message.h"

#include <string.h>

bool model_omit(culet_model *model, model_effect effect, const char *phrase)
{
    if (model->omission_count == MODEL_MAX_OMISSIONS ||
        (effect == AFFECTS_COLOR && model->skips_images))
        return true;
    culet_error printable;
    import_report(&printable, CULET_OK, "", "", phrase);
    for (uint32_t i = 0; i < model->omission_count; i++)
        if (strcmp(model->omissions[i], printable.message) == 0) {
            model->omits_shape[i] |= effect == AFFECTS_SHAPE;
            return true;
        }
    bool is_last = model->omission_count == MODEL_MAX_OMISSIONS - 1;
    const char *kept = is_last ? "more" : model_keep_string(model, printable.message);
    if (!kept)
        return false;
    model->omits_shape[model->omission_count] = is_last || effect == AFFECTS_SHAPE;
    model->omissions[model->omission_count++] = kept;
    return true;
}

const char *culet_model_omission(const culet_model *model, uint32_t index)
{
    return model && index < model->omission_count ? model->omissions[index] : NULL;
}
