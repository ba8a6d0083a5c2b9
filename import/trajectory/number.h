// Reads numbers alike in every locale, which C cannot.
#ifndef CULET_IMPORT_TRAJECTORY_NUMBER_H
#define CULET_IMPORT_TRAJECTORY_NUMBER_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// Whether all of `text` is one decimal number, NaN or an infinity.
bool trajectory_parse_number(const char *text, double *value);

#ifdef __cplusplus
}
#endif

#endif
