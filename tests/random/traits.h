// Random layers, flags and tints, and the calls that change and read them.
#ifndef TESTS_TRAITS_H
#define TESTS_TRAITS_H

#include "oracle.h"
#include "stage.h"

// Of a few that overlap; 0 among them.
uint32_t any_layers(dice *d);

oracle_traits any_traits(dice *d);

// What one bulk call has done.
typedef struct trait_edit {
    enum { EDIT_HIDDEN, EDIT_SELECTED, EDIT_LAYERS, EDIT_TINT, EDIT_TINTS, EDIT_KINDS } kind;
    uint32_t value; // or the seed of the tints
} trait_edit;

trait_edit traits_edit(culet_renderer *renderer, dice *d, const culet_instance *instances,
                       size_t count);

// Does the same to the record of the call's instance `index`.
void traits_follow(oracle_traits *traits, trait_edit edit, size_t index);

// Fails the test unless the renderer reports each instance as the scene has it.
void check_instances(culet_renderer *renderer, const oracle_scene *scene);

#endif
