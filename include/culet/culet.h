// Culet: draws millions of objects, lets the GPU decide what is visible, and gives exactly the
// picture of drawing everything.
//
// Conventions
// - Space is right-handed with +Y up. Front faces wind counter-clockwise.
// - In a desc, zero means the default. Descs and all they point to are copied during the call.
// - A call that fails changes nothing. It returns an error or a null handle, and
//   culet_last_error() gives the cause.
// - Edits belong to the next culet_render(); frames in flight never see them.
// - A renderer and all it owns is used by one thread at a time. Renderers share nothing.
#ifndef CULET_H
#define CULET_H

#include <culet/core/base.h>
#include <culet/core/batches.h>
#include <culet/core/environment.h>
#include <culet/core/hierarchies.h>
#include <culet/core/instances.h>
#include <culet/core/lights.h>
#include <culet/core/materials.h>
#include <culet/core/meshes.h>
#include <culet/core/renderer.h>
#include <culet/core/views.h>

#endif
